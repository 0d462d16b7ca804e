package dev.mpirecords.it.message;

import org.junit.jupiter.api.Tag;

/** The point-to-point tests that every library, wire mode and transport must pass. */
@Tag("transport")
class MessageTest implements BlockingMessageTests, MisfitMessageTests, RequestTests, ThreadTests {}
