package dev.mpirecords.ffi;

import dev.mpirecords.launch.Family;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Open MPI's own ABI, whose handles are the addresses of exported symbols. */
final class OpenMpiAbi implements Abi {
  private static final int MOST_COMMUNICATORS = 1 << 16;

  @Override
  public String name() {
    return "openmpi";
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return symbols.find("ompi_mpi_comm_world").isPresent() && !speaksStandardAbi(symbols);
  }

  /** Both libraries of Open MPI 6 show the same symbols, and libmpi answers this with -1. */
  private static boolean speaksStandardAbi(SymbolLookup symbols) {
    MemorySegment query = symbols.find("MPI_Abi_get_version").orElse(null);
    if (query == null) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment version = arena.allocate(ValueLayout.JAVA_INT, 2);
      Downcalls.invoke(query, "pp", version.address(), version.address() + Integer.BYTES);
      return version.get(ValueLayout.JAVA_INT, 0) > 0;
    }
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    return Family.OPEN_MPI;
  }

  @Override
  public ValueLayout handleLayout() {
    return ValueLayout.JAVA_LONG;
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    // No table lists the datatypes, so all that can be asked is whether this is an address.
    return Pointers.couldBeObject(handle);
  }

  @Override
  public StatusLayout status() {
    return new StatusLayout(24, 0, 4, 8);
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    String symbol =
        switch (handle) {
          case COMM_NULL -> "ompi_mpi_comm_null";
          case COMM_WORLD -> "ompi_mpi_comm_world";
          case COMM_SELF -> "ompi_mpi_comm_self";
          case GROUP_NULL -> "ompi_mpi_group_null";
          case GROUP_EMPTY -> "ompi_mpi_group_empty";
          case INFO_NULL -> "ompi_mpi_info_null";
          case REQUEST_NULL -> "ompi_request_null";
          case MESSAGE_NULL -> "ompi_message_null";
          case ERRORS_RETURN -> "ompi_mpi_errors_return";
          case DATATYPE_NULL -> "ompi_mpi_datatype_null";
          case BYTE -> "ompi_mpi_byte";
          case PACKED -> "ompi_mpi_packed";
          case CHAR -> "ompi_mpi_char";
          case SIGNED_CHAR -> "ompi_mpi_signed_char";
          case UNSIGNED_CHAR -> "ompi_mpi_unsigned_char";
          case WCHAR -> "ompi_mpi_wchar";
          case SHORT -> "ompi_mpi_short";
          case UNSIGNED_SHORT -> "ompi_mpi_unsigned_short";
          case INT -> "ompi_mpi_int";
          case UNSIGNED -> "ompi_mpi_unsigned";
          case LONG -> "ompi_mpi_long";
          case UNSIGNED_LONG -> "ompi_mpi_unsigned_long";
          case LONG_LONG -> "ompi_mpi_long_long_int";
          case UNSIGNED_LONG_LONG -> "ompi_mpi_unsigned_long_long";
          case FLOAT -> "ompi_mpi_float";
          case DOUBLE -> "ompi_mpi_double";
          case LONG_DOUBLE -> "ompi_mpi_long_double";
          case C_BOOL -> "ompi_mpi_c_bool";
          case INT8_T -> "ompi_mpi_int8_t";
          case INT16_T -> "ompi_mpi_int16_t";
          case INT32_T -> "ompi_mpi_int32_t";
          case INT64_T -> "ompi_mpi_int64_t";
          case UINT8_T -> "ompi_mpi_uint8_t";
          case UINT16_T -> "ompi_mpi_uint16_t";
          case UINT32_T -> "ompi_mpi_uint32_t";
          case UINT64_T -> "ompi_mpi_uint64_t";
          case C_FLOAT_COMPLEX -> "ompi_mpi_c_float_complex";
          case C_DOUBLE_COMPLEX -> "ompi_mpi_c_double_complex";
          case OP_NULL -> "ompi_mpi_op_null";
          case SUM -> "ompi_mpi_op_sum";
          case PROD -> "ompi_mpi_op_prod";
          case MIN -> "ompi_mpi_op_min";
          case MAX -> "ompi_mpi_op_max";
          case LAND -> "ompi_mpi_op_land";
          case LOR -> "ompi_mpi_op_lor";
          case LXOR -> "ompi_mpi_op_lxor";
          case BAND -> "ompi_mpi_op_band";
          case BOR -> "ompi_mpi_op_bor";
          case BXOR -> "ompi_mpi_op_bxor";
        };
    return symbols.findOrThrow(symbol).address();
  }

  @Override
  public int value(Constant constant) {
    return switch (constant) {
      case ANY_SOURCE -> -1;
      case ANY_TAG -> -1;
      case PROC_NULL -> -2;
      case UNDEFINED -> -32766;
      case IN_PLACE -> 1;
      case STATUS_IGNORE -> 0;
      case THREAD_SINGLE -> 0;
      case THREAD_FUNNELED -> 1;
      case THREAD_SERIALIZED -> 2;
      case THREAD_MULTIPLE -> 3;
      case TAG_UB -> 0;
      case APPNUM -> 4;
      case COMM_TYPE_SHARED -> 0;
      case CART -> 1;
      case ORDER_C -> 0;
      case ORDER_FORTRAN -> 1;
      case MAX_ERROR_STRING -> 256;
      case MAX_PROCESSOR_NAME -> 256;
      case MAX_OBJECT_NAME -> 64;
      case COMBINER_NAMED -> 0;
      case COMBINER_DUP -> 1;
      case COMBINER_CONTIGUOUS -> 2;
      case COMBINER_VECTOR -> 3;
      case COMBINER_HVECTOR -> 5;
      case COMBINER_INDEXED -> 6;
      case COMBINER_HINDEXED -> 8;
      case COMBINER_INDEXED_BLOCK -> 9;
      case COMBINER_HINDEXED_BLOCK -> 18;
      case COMBINER_STRUCT -> 11;
      case COMBINER_SUBARRAY -> 12;
      case COMBINER_DARRAY -> 13;
      case COMBINER_RESIZED -> 17;
      case COMBINER_F90_REAL -> 14;
      case COMBINER_F90_COMPLEX -> 15;
      case COMBINER_F90_INTEGER -> 16;
      case DISTRIBUTE_BLOCK -> 0;
      case DISTRIBUTE_CYCLIC -> 1;
      case DISTRIBUTE_NONE -> 2;
      case DISTRIBUTE_DFLT_DARG -> -1;
      case ERR_BUFFER -> 1;
      case ERR_COUNT -> 2;
      case ERR_TYPE -> 3;
      case ERR_TAG -> 4;
      case ERR_COMM -> 5;
      case ERR_RANK -> 6;
      case ERR_REQUEST -> 7;
      case ERR_ROOT -> 8;
      case ERR_GROUP -> 9;
      case ERR_OP -> 10;
      case ERR_TOPOLOGY -> 11;
      case ERR_DIMS -> 12;
      case ERR_ARG -> 13;
      case ERR_UNKNOWN -> 14;
      case ERR_TRUNCATE -> 15;
      case ERR_OTHER -> 16;
      case ERR_INTERN -> 17;
      case ERR_PENDING -> 19;
      case ERR_IN_STATUS -> 18;
      case ERR_INFO -> 34;
      case ERR_KEYVAL -> 36;
      case ERR_NO_MEM -> 39;
      case ERR_SIZE -> 49;
      case ERR_UNSUPPORTED_OPERATION -> 52;
    };
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // A wild pointer must not be followed. Every communicator is in the table of Fortran handles.
    MethodHandle fromFortran = Downcalls.link(symbols.findOrThrow("MPI_Comm_f2c"), "i:p");
    for (int index = 0; handle != 0 && index < MOST_COMMUNICATORS; index++) {
      if (Downcalls.invoke(fromFortran, index) == handle) {
        return true;
      }
    }
    return false;
  }
}
