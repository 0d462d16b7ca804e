package dev.mpirecords.internal.ffi.call;

/** The address, count and datatype by which MPI's functions take memory. Its owner reuses it. */
public class Elements {
  protected long address;
  protected long count;
  protected long datatype;

  public final Elements set(long address, long count, long datatype) {
    this.address = address;
    this.count = count;
    this.datatype = datatype;
    return this;
  }

  public final long address() {
    return address;
  }

  public final long count() {
    return count;
  }

  public final long datatype() {
    return datatype;
  }
}
