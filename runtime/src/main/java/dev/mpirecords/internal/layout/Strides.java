package dev.mpirecords.internal.layout;

/** How the cells of an array lie in C order, in which the last index runs fastest. */
public final class Strides {
  private Strides() {}

  /** The cells from one index to the next, along each axis. */
  public static long[] of(long[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= shape[axis];
    }
    return strides;
  }
}
