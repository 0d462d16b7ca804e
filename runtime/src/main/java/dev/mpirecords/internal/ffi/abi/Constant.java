package dev.mpirecords.internal.ffi.abi;

/** MPI's integer constants, each named as in mpi.h without {@code MPI_}. */
public enum Constant {
  // Open MPI, MPICH and MS-MPI, the standard ABI
  ANY_SOURCE(-1, -2, -1),
  ANY_TAG(-1, -1, -2),
  PROC_NULL(-2, -1, -3),
  UNDEFINED(-32766, -32766, -32766),
  THREAD_SINGLE(0, 0, 0),
  THREAD_FUNNELED(1, 1, 1024),
  THREAD_SERIALIZED(2, 2, 2048),
  THREAD_MULTIPLE(3, 3, 4096),
  TAG_UB(0, 0x64400001, 501),
  APPNUM(4, 0x6440000d, 505),
  COMM_TYPE_SHARED(0, 1, 221),
  ORDER_C(0, 56, 12),
  ORDER_FORTRAN(1, 57, 15),
  MODE_RDONLY(2, 2, 16),
  MODE_WRONLY(4, 4, 256),
  MODE_NOCHECK(1, 1024, 1024),
  MAX_ERROR_STRING(256, 512, 512),
  MAX_PROCESSOR_NAME(256, 128, 256),
  MAX_OBJECT_NAME(64, 128, 128),
  COMBINER_DUP(1, 2, 102),
  COMBINER_CONTIGUOUS(2, 3, 103),
  COMBINER_VECTOR(3, 4, 104),
  COMBINER_HVECTOR(5, 6, 105),
  COMBINER_INDEXED(6, 7, 106),
  COMBINER_HINDEXED(8, 9, 107),
  COMBINER_INDEXED_BLOCK(9, 10, 108),
  COMBINER_HINDEXED_BLOCK(18, 19, 109),
  COMBINER_STRUCT(11, 12, 110),
  COMBINER_SUBARRAY(12, 13, 111),
  COMBINER_DARRAY(13, 14, 112),
  COMBINER_RESIZED(17, 18, 116),
  COMBINER_F90_REAL(14, 15, 113),
  COMBINER_F90_COMPLEX(15, 16, 114),
  COMBINER_F90_INTEGER(16, 17, 115),
  DISTRIBUTE_CYCLIC(1, 122, 18),
  DISTRIBUTE_NONE(2, 123, 16),
  DISTRIBUTE_DFLT_DARG(-1, -49767, 19),
  ERR_BUFFER(1, 1, 1),
  ERR_COUNT(2, 2, 2),
  ERR_TYPE(3, 3, 3),
  ERR_TAG(4, 4, 4),
  ERR_COMM(5, 5, 5),
  ERR_RANK(6, 6, 6),
  ERR_REQUEST(7, 19, 7),
  ERR_ROOT(8, 7, 8),
  ERR_GROUP(9, 8, 9),
  ERR_OP(10, 9, 10),
  ERR_TOPOLOGY(11, 10, 11),
  ERR_DIMS(12, 11, 12),
  ERR_ARG(13, 12, 13),
  ERR_UNKNOWN(14, 13, 14),
  ERR_TRUNCATE(15, 14, 15),
  ERR_OTHER(16, 15, 16),
  ERR_INTERN(17, 16, 17),
  ERR_PENDING(19, 18, 18),
  ERR_IN_STATUS(18, 17, 19),
  ERR_ACCESS(20, 20, 20),
  ERR_BAD_FILE(23, 22, 23),
  ERR_FILE(30, 27, 30),
  ERR_IO(35, 32, 35),
  ERR_NO_SPACE(41, 36, 41),
  ERR_NO_SUCH_FILE(42, 37, 42),
  ERR_QUOTA(44, 39, 44),
  ERR_READ_ONLY(45, 40, 45),
  ERR_INFO(34, 28, 34),
  ERR_KEYVAL(36, 48, 36),
  ERR_NO_MEM(39, 34, 39),
  ERR_WIN(53, 45, 56),
  ERR_SIZE(49, 51, 52),
  ERR_UNSUPPORTED_OPERATION(52, 44, 55);

  final int openMpi;
  final int mpich;
  final int standard;

  Constant(int openMpi, int mpich, int standard) {
    this.openMpi = openMpi;
    this.mpich = mpich;
    this.standard = standard;
  }

  /** The value in the loaded library. */
  public int value() {
    return Library.loaded().value(this);
  }
}
