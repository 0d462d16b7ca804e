package dev.mpirecords.internal.ffi.abi;

/** MPI's predefined handles, each named as in mpi.h without {@code MPI_}. */
public enum Predefined {
  // Open MPI's symbol, MPICH, the standard ABI. MsMpiAbi lists where it differs from MPICH.
  COMM_NULL("ompi_mpi_comm_null", 0x4000000, 0x100),
  COMM_WORLD("ompi_mpi_comm_world", 0x44000000, 0x101),
  COMM_SELF("ompi_mpi_comm_self", 0x44000001, 0x102),
  GROUP_EMPTY("ompi_mpi_group_empty", 0x48000000, 0x109),
  INFO_NULL("ompi_mpi_info_null", 0x1c000000, 0x130),
  REQUEST_NULL("ompi_request_null", 0x2c000000, 0x180),
  ERRORS_RETURN("ompi_mpi_errors_return", 0x54000001, 0x143),
  DATATYPE_NULL("ompi_mpi_datatype_null", 0xc000000, 0x200),
  BYTE("ompi_mpi_byte", 0x4c00010d, 0x247),
  PACKED("ompi_mpi_packed", 0x4c00010f, 0x207),
  CHAR("ompi_mpi_char", 0x4c000101, 0x243),
  SIGNED_CHAR("ompi_mpi_signed_char", 0x4c000118, 0x244),
  UNSIGNED_CHAR("ompi_mpi_unsigned_char", 0x4c000102, 0x245),
  WCHAR("ompi_mpi_wchar", 0x4c00040e, 0x23c),
  SHORT("ompi_mpi_short", 0x4c000203, 0x208),
  UNSIGNED_SHORT("ompi_mpi_unsigned_short", 0x4c000204, 0x20c),
  INT("ompi_mpi_int", 0x4c000405, 0x209),
  UNSIGNED("ompi_mpi_unsigned", 0x4c000406, 0x20d),
  LONG("ompi_mpi_long", 0x4c000807, 0x20a),
  UNSIGNED_LONG("ompi_mpi_unsigned_long", 0x4c000808, 0x20e),
  LONG_LONG("ompi_mpi_long_long_int", 0x4c000809, 0x20b),
  UNSIGNED_LONG_LONG("ompi_mpi_unsigned_long_long", 0x4c000819, 0x20f),
  FLOAT("ompi_mpi_float", 0x4c00040a, 0x210),
  DOUBLE("ompi_mpi_double", 0x4c00080b, 0x214),
  LONG_DOUBLE("ompi_mpi_long_double", 0x4c00100c, 0x220),
  C_BOOL("ompi_mpi_c_bool", 0x4c00013f, 0x238),
  INT8_T("ompi_mpi_int8_t", 0x4c000137, 0x240),
  INT16_T("ompi_mpi_int16_t", 0x4c000238, 0x248),
  INT32_T("ompi_mpi_int32_t", 0x4c000439, 0x250),
  INT64_T("ompi_mpi_int64_t", 0x4c00083a, 0x258),
  UINT8_T("ompi_mpi_uint8_t", 0x4c00013b, 0x241),
  UINT16_T("ompi_mpi_uint16_t", 0x4c00023c, 0x249),
  UINT32_T("ompi_mpi_uint32_t", 0x4c00043d, 0x251),
  UINT64_T("ompi_mpi_uint64_t", 0x4c00083e, 0x259),
  C_FLOAT_COMPLEX("ompi_mpi_c_float_complex", 0x4c000840, 0x212),
  C_DOUBLE_COMPLEX("ompi_mpi_c_double_complex", 0x4c001041, 0x216),
  SUM("ompi_mpi_op_sum", 0x58000003, 0x21),
  PROD("ompi_mpi_op_prod", 0x58000004, 0x24),
  MIN("ompi_mpi_op_min", 0x58000002, 0x22),
  MAX("ompi_mpi_op_max", 0x58000001, 0x23),
  LAND("ompi_mpi_op_land", 0x58000005, 0x30),
  LOR("ompi_mpi_op_lor", 0x58000007, 0x31),
  LXOR("ompi_mpi_op_lxor", 0x58000009, 0x32),
  BAND("ompi_mpi_op_band", 0x58000006, 0x28),
  BOR("ompi_mpi_op_bor", 0x58000008, 0x29),
  BXOR("ompi_mpi_op_bxor", 0x5800000a, 0x2a),
  REPLACE("ompi_mpi_op_replace", 0x5800000d, 0x3c);

  final String openMpi;
  final int mpich;
  final int standard;

  Predefined(String openMpi, int mpich, int standard) {
    this.openMpi = openMpi;
    this.mpich = mpich;
    this.standard = standard;
  }

  /** The handle in the loaded library. */
  public long handle() {
    return Library.loaded().handle(this);
  }
}
