package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.SymbolLookup;

/**
 * Microsoft's MPI, which forked from MPICH before that fixed its ABI. The constants and the status
 * are still MPICH's, but the later datatypes have other numbers, and C's long has 32 bits.
 */
public final class MsMpiAbi extends MpichAbi {
  public MsMpiAbi() {
    super("msmpi");
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return Vendor.of(version) == Vendor.MICROSOFT;
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    return Family.MS_MPI;
  }

  @Override
  public long mostBytes() {
    return Integer.MAX_VALUE;
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return switch (handle) {
      case WCHAR -> 0x4c00020e;
      case LONG -> 0x4c000407;
      case UNSIGNED_LONG -> 0x4c000408;
      case LONG_DOUBLE -> 0x4c00080c;
      case C_BOOL -> 0x4c000117;
      case INT8_T -> 0x4c000133;
      case INT16_T -> 0x4c000234;
      case INT32_T -> 0x4c000435;
      case INT64_T -> 0x4c000836;
      case UINT8_T -> 0x4c000137;
      case UINT16_T -> 0x4c000238;
      case UINT32_T -> 0x4c000439;
      case UINT64_T -> 0x4c00083a;
      case C_FLOAT_COMPLEX -> 0x4c000813;
      case C_DOUBLE_COMPLEX -> 0x4c001014;
      default -> super.handle(handle, symbols);
    };
  }

  @Override
  public long address(Sentinel sentinel, SymbolLookup symbols) {
    return sentinel == Sentinel.UNWEIGHTED ? 1 : super.address(sentinel, symbols);
  }
}
