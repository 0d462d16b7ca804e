package dev.mpirecords.ffi;

import dev.mpirecords.launch.Family;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** The ABI of the MPI 5.0 standard, chapter 20. */
final class StandardAbi implements Abi {
  @Override
  public String name() {
    return "standard";
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return symbols.find("MPI_Abi_get_version").isPresent() && symbols.find("MPIR_Dup_fn").isEmpty();
  }

  @Override
  public @Nullable String defect(String version) {
    return version.contains("Intel(R) MPI Library 2021")
        ? "follows a draft of the standard ABI, with other constants. Use Intel's libmpi.so.12, and leave mpirecords.abi unset"
        : null;
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    if (version.startsWith("Open MPI")) {
      return Family.OPEN_MPI;
    }
    Abi mpich = new MpichAbi();
    return mpich.recognizes(symbols, version) ? mpich.launchers(symbols, version) : Family.ANY;
  }

  @Override
  public ValueLayout handleLayout() {
    return ValueLayout.JAVA_LONG;
  }

  @Override
  public StatusLayout status() {
    return new StatusLayout(32, 0, 4, 8);
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return switch (handle) {
      case COMM_NULL -> 0x100;
      case COMM_WORLD -> 0x101;
      case COMM_SELF -> 0x102;
      case GROUP_NULL -> 0x108;
      case GROUP_EMPTY -> 0x109;
      case INFO_NULL -> 0x130;
      case REQUEST_NULL -> 0x180;
      case MESSAGE_NULL -> 0x128;
      case ERRORS_RETURN -> 0x143;
      case DATATYPE_NULL -> 0x200;
      case BYTE -> 0x247;
      case PACKED -> 0x207;
      case CHAR -> 0x243;
      case SIGNED_CHAR -> 0x244;
      case UNSIGNED_CHAR -> 0x245;
      case WCHAR -> 0x23c;
      case SHORT -> 0x208;
      case UNSIGNED_SHORT -> 0x20c;
      case INT -> 0x209;
      case UNSIGNED -> 0x20d;
      case LONG -> 0x20a;
      case UNSIGNED_LONG -> 0x20e;
      case LONG_LONG -> 0x20b;
      case UNSIGNED_LONG_LONG -> 0x20f;
      case FLOAT -> 0x210;
      case DOUBLE -> 0x214;
      case LONG_DOUBLE -> 0x220;
      case C_BOOL -> 0x238;
      case INT8_T -> 0x240;
      case INT16_T -> 0x248;
      case INT32_T -> 0x250;
      case INT64_T -> 0x258;
      case UINT8_T -> 0x241;
      case UINT16_T -> 0x249;
      case UINT32_T -> 0x251;
      case UINT64_T -> 0x259;
      case C_FLOAT_COMPLEX -> 0x212;
      case C_DOUBLE_COMPLEX -> 0x216;
      case OP_NULL -> 0x20;
      case SUM -> 0x21;
      case PROD -> 0x24;
      case MIN -> 0x22;
      case MAX -> 0x23;
      case LAND -> 0x30;
      case LOR -> 0x31;
      case LXOR -> 0x32;
      case BAND -> 0x28;
      case BOR -> 0x29;
      case BXOR -> 0x2a;
    };
  }

  @Override
  public int value(Constant constant) {
    return switch (constant) {
      case ANY_SOURCE -> -1;
      case ANY_TAG -> -2;
      case PROC_NULL -> -3;
      case UNDEFINED -> -32766;
      case IN_PLACE -> 1;
      case STATUS_IGNORE -> 0;
      case THREAD_SINGLE -> 0;
      case THREAD_FUNNELED -> 1024;
      case THREAD_SERIALIZED -> 2048;
      case THREAD_MULTIPLE -> 4096;
      case TAG_UB -> 501;
      case APPNUM -> 505;
      case COMM_TYPE_SHARED -> 221;
      case CART -> 211;
      case ORDER_C -> 12;
      case ORDER_FORTRAN -> 15;
      case MAX_ERROR_STRING -> 512;
      case MAX_PROCESSOR_NAME -> 256;
      case MAX_OBJECT_NAME -> 128;
      case COMBINER_NAMED -> 101;
      case COMBINER_DUP -> 102;
      case COMBINER_CONTIGUOUS -> 103;
      case COMBINER_VECTOR -> 104;
      case COMBINER_HVECTOR -> 105;
      case COMBINER_INDEXED -> 106;
      case COMBINER_HINDEXED -> 107;
      case COMBINER_INDEXED_BLOCK -> 108;
      case COMBINER_HINDEXED_BLOCK -> 109;
      case COMBINER_STRUCT -> 110;
      case COMBINER_SUBARRAY -> 111;
      case COMBINER_DARRAY -> 112;
      case COMBINER_RESIZED -> 116;
      case COMBINER_F90_REAL -> 113;
      case COMBINER_F90_COMPLEX -> 114;
      case COMBINER_F90_INTEGER -> 115;
      case DISTRIBUTE_BLOCK -> 17;
      case DISTRIBUTE_CYCLIC -> 18;
      case DISTRIBUTE_NONE -> 16;
      case DISTRIBUTE_DFLT_DARG -> 19;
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
      case ERR_PENDING -> 18;
      case ERR_IN_STATUS -> 19;
      case ERR_INFO -> 34;
      case ERR_KEYVAL -> 36;
      case ERR_NO_MEM -> 39;
      case ERR_SIZE -> 52;
      case ERR_UNSUPPORTED_OPERATION -> 55;
    };
  }

  /** MPICH's library starts the text with the class that has this number in its own ABI. */
  @Override
  public String trustedPart(String errorText) {
    int stack = errorText.indexOf("error stack:");
    return stack < 0 ? "" : errorText.substring(stack);
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    // Predefined datatypes are 0x200 to 0x2ff.
    return handle >>> 8 == 2 || Pointers.couldBeObject(handle);
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // Handles that are not predefined point to the library's objects.
    return Pointers.couldBeObject(handle)
        || handle == handle(Predefined.COMM_WORLD, symbols)
        || handle == handle(Predefined.COMM_SELF, symbols);
  }
}
