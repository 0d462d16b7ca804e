package dev.mpirecords.ffi;

/** MPI's predefined handles, each named as in mpi.h without {@code MPI_}. */
public enum Predefined {
  COMM_NULL,
  COMM_WORLD,
  COMM_SELF,
  GROUP_NULL,
  GROUP_EMPTY,
  INFO_NULL,
  REQUEST_NULL,
  MESSAGE_NULL,
  ERRORS_RETURN,
  DATATYPE_NULL,
  BYTE,
  PACKED,
  CHAR,
  SIGNED_CHAR,
  UNSIGNED_CHAR,
  WCHAR,
  SHORT,
  UNSIGNED_SHORT,
  INT,
  UNSIGNED,
  LONG,
  UNSIGNED_LONG,
  LONG_LONG,
  UNSIGNED_LONG_LONG,
  FLOAT,
  DOUBLE,
  LONG_DOUBLE,
  C_BOOL,
  INT8_T,
  INT16_T,
  INT32_T,
  INT64_T,
  UINT8_T,
  UINT16_T,
  UINT32_T,
  UINT64_T,
  C_FLOAT_COMPLEX,
  C_DOUBLE_COMPLEX,
  OP_NULL,
  SUM,
  PROD,
  MIN,
  MAX,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR;

  /** The handle in the loaded library. */
  public long handle() {
    return Library.loaded().handle(this);
  }
}
