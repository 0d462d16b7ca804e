package dev.mpirecords.ffi;

import dev.mpirecords.launch.Family;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/** MPICH and the libraries that share its ABI: Intel MPI, MVAPICH and Cray MPICH. */
final class MpichAbi implements Abi {
  @Override
  public String name() {
    return "mpich";
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return version.contains("MPICH")
        || version.contains("MVAPICH")
        || version.contains("Intel(R) MPI");
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    // A build that links PMIx can be started by Open MPI's launcher too.
    return symbols.find("PMIx_Init").isPresent() ? Family.ANY : Family.MPICH;
  }

  @Override
  public ValueLayout handleLayout() {
    return ValueLayout.JAVA_INT;
  }

  @Override
  public StatusLayout status() {
    return new StatusLayout(20, 8, 12, 16);
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return switch (handle) {
      case COMM_NULL -> 0x4000000;
      case COMM_WORLD -> 0x44000000;
      case COMM_SELF -> 0x44000001;
      case GROUP_NULL -> 0x8000000;
      case GROUP_EMPTY -> 0x48000000;
      case INFO_NULL -> 0x1c000000;
      case REQUEST_NULL -> 0x2c000000;
      case MESSAGE_NULL -> 0x2c000000;
      case ERRORS_RETURN -> 0x54000001;
      case DATATYPE_NULL -> 0xc000000;
      case BYTE -> 0x4c00010d;
      case PACKED -> 0x4c00010f;
      case CHAR -> 0x4c000101;
      case SIGNED_CHAR -> 0x4c000118;
      case UNSIGNED_CHAR -> 0x4c000102;
      case WCHAR -> 0x4c00040e;
      case SHORT -> 0x4c000203;
      case UNSIGNED_SHORT -> 0x4c000204;
      case INT -> 0x4c000405;
      case UNSIGNED -> 0x4c000406;
      case LONG -> 0x4c000807;
      case UNSIGNED_LONG -> 0x4c000808;
      case LONG_LONG -> 0x4c000809;
      case UNSIGNED_LONG_LONG -> 0x4c000819;
      case FLOAT -> 0x4c00040a;
      case DOUBLE -> 0x4c00080b;
      case LONG_DOUBLE -> 0x4c00100c;
      case C_BOOL -> 0x4c00013f;
      case INT8_T -> 0x4c000137;
      case INT16_T -> 0x4c000238;
      case INT32_T -> 0x4c000439;
      case INT64_T -> 0x4c00083a;
      case UINT8_T -> 0x4c00013b;
      case UINT16_T -> 0x4c00023c;
      case UINT32_T -> 0x4c00043d;
      case UINT64_T -> 0x4c00083e;
      case C_FLOAT_COMPLEX -> 0x4c000840;
      case C_DOUBLE_COMPLEX -> 0x4c001041;
      case OP_NULL -> 0x18000000;
      case SUM -> 0x58000003;
      case PROD -> 0x58000004;
      case MIN -> 0x58000002;
      case MAX -> 0x58000001;
      case LAND -> 0x58000005;
      case LOR -> 0x58000007;
      case LXOR -> 0x58000009;
      case BAND -> 0x58000006;
      case BOR -> 0x58000008;
      case BXOR -> 0x5800000a;
    };
  }

  @Override
  public int value(Constant constant) {
    return switch (constant) {
      case ANY_SOURCE -> -2;
      case ANY_TAG -> -1;
      case PROC_NULL -> -1;
      case UNDEFINED -> -32766;
      case IN_PLACE -> -1;
      case STATUS_IGNORE -> 1;
      case THREAD_SINGLE -> 0;
      case THREAD_FUNNELED -> 1;
      case THREAD_SERIALIZED -> 2;
      case THREAD_MULTIPLE -> 3;
      case TAG_UB -> 0x64400001;
      case APPNUM -> 0x6440000d;
      case COMM_TYPE_SHARED -> 1;
      case CART -> 2;
      case ORDER_C -> 56;
      case ORDER_FORTRAN -> 57;
      case MAX_ERROR_STRING -> 512;
      case MAX_PROCESSOR_NAME -> 128;
      case MAX_OBJECT_NAME -> 128;
      case COMBINER_NAMED -> 1;
      case COMBINER_DUP -> 2;
      case COMBINER_CONTIGUOUS -> 3;
      case COMBINER_VECTOR -> 4;
      case COMBINER_HVECTOR -> 6;
      case COMBINER_INDEXED -> 7;
      case COMBINER_HINDEXED -> 9;
      case COMBINER_INDEXED_BLOCK -> 10;
      case COMBINER_HINDEXED_BLOCK -> 19;
      case COMBINER_STRUCT -> 12;
      case COMBINER_SUBARRAY -> 13;
      case COMBINER_DARRAY -> 14;
      case COMBINER_RESIZED -> 18;
      case COMBINER_F90_REAL -> 15;
      case COMBINER_F90_COMPLEX -> 16;
      case COMBINER_F90_INTEGER -> 17;
      case DISTRIBUTE_BLOCK -> 121;
      case DISTRIBUTE_CYCLIC -> 122;
      case DISTRIBUTE_NONE -> 123;
      case DISTRIBUTE_DFLT_DARG -> -49767;
      case ERR_BUFFER -> 1;
      case ERR_COUNT -> 2;
      case ERR_TYPE -> 3;
      case ERR_TAG -> 4;
      case ERR_COMM -> 5;
      case ERR_RANK -> 6;
      case ERR_REQUEST -> 19;
      case ERR_ROOT -> 7;
      case ERR_GROUP -> 8;
      case ERR_OP -> 9;
      case ERR_TOPOLOGY -> 10;
      case ERR_DIMS -> 11;
      case ERR_ARG -> 12;
      case ERR_UNKNOWN -> 13;
      case ERR_TRUNCATE -> 14;
      case ERR_OTHER -> 15;
      case ERR_INTERN -> 16;
      case ERR_PENDING -> 18;
      case ERR_IN_STATUS -> 17;
      case ERR_INFO -> 28;
      case ERR_KEYVAL -> 48;
      case ERR_NO_MEM -> 34;
      case ERR_SIZE -> 51;
      case ERR_UNSUPPORTED_OPERATION -> 44;
    };
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    return handle == (int) handle && (int) handle >>> 30 != 0 && (handle >> 26 & 0xf) == 3;
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // Two bits say where the object is stored, four what kind it is, and the rest are an index.
    int storage = (int) handle >>> 30;
    int index = (int) handle & 0x3ffffff;
    boolean isCommunicator = handle == (int) handle && (handle >> 26 & 0xf) == 1;
    return isCommunicator
        && (storage == 3 || (storage == 2 && index < 8) || (storage == 1 && index < 2));
  }
}
