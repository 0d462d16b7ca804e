package dev.mpirecords.internal.layout;

/** The C types that every layout is made of. */
public enum Primitive implements Shape {
  BOOL(1, 1),
  CHAR(1, 1),
  INT8(1, 1),
  INT16(2, 2),
  INT32(4, 4),
  INT64(8, 8),
  UINT8(1, 1),
  UINT16(2, 2),
  UINT32(4, 4),
  UINT64(8, 8),
  FLOAT(4, 4),
  DOUBLE(8, 8),
  FLOAT_COMPLEX(8, 4),
  DOUBLE_COMPLEX(16, 8);

  private final int size;
  private final int alignment;

  Primitive(int size, int alignment) {
    this.size = size;
    this.alignment = alignment;
  }

  public boolean isUnsigned() {
    return this == UINT8 || this == UINT16 || this == UINT32 || this == UINT64;
  }

  @Override
  public long signature() {
    return name().hashCode();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long extent() {
    return size;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public Shape gapFree() {
    return this;
  }
}
