package dev.mpirecords.internal.ffi.abi;

/** Whose code a library is, whichever ABI it is used by. */
public enum Vendor {
  OPEN_MPI("Open MPI"),
  INTEL("Intel(R) MPI"),
  MVAPICH("MVAPICH"),
  /** Cray's included. */
  MPICH("MPICH"),
  MICROSOFT("Microsoft MPI"),
  OTHER("");

  private final String mark;

  Vendor(String mark) {
    this.mark = mark;
  }

  /** Takes the text of {@code MPI_Get_library_version}. */
  static Vendor of(String version) {
    for (Vendor vendor : values()) {
      if (version.contains(vendor.mark)) {
        return vendor;
      }
    }
    return OTHER;
  }
}
