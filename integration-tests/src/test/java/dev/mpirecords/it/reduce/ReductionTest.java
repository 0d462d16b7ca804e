package dev.mpirecords.it.reduce;

/** All reductions among Java ranks, in one class so that one launch per rank count serves them. */
class ReductionTest
    implements ValueForms,
        BufferForms,
        BuiltInOps,
        GeneratedOps,
        ChoosingOps,
        FailingOps,
        RefusedInput,
        ConcurrentOps,
        DeepStacks {}
