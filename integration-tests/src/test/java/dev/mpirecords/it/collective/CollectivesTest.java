package dev.mpirecords.it.collective;

/** Every verb on one to four ranks. The cases are in one class so that four launches serve all. */
class CollectivesTest
    implements ValueCases,
        EqualBlockCases,
        CountedBlockCases,
        MemoryCases,
        StagingCases,
        RefusalCases,
        ThreadCases,
        CommunicatorCases,
        GridCases,
        GraphCases,
        HaloCases,
        TypedBlockCases {}
