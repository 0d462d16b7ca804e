package dev.mpirecords.it.message;

/** All point-to-point tests in one class, so that one launch for each rank count serves them. */
class MessageTest implements BlockingMessageTests, MisfitMessageTests, RequestTests, ThreadTests {}
