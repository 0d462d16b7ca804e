package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The code of a whole value that may hold shared objects, or ones with {@code @AfterReceive}. */
final class GraphCode<T> extends Code<T> {
  private final Code<T> root;
  private final List<SharedCodec<?>> sharedTypes;
  private final boolean hasAfterReceive;

  private GraphCode(Code<T> root, List<SharedCodec<?>> sharedTypes, boolean hasAfterReceive) {
    this.root = root;
    this.sharedTypes = sharedTypes;
    this.hasAfterReceive = hasAfterReceive;
  }

  /** The type's own code, unless one of its parts, which are in schema order, needs more. */
  static <T> Code<T> around(Codec<T> type, Collection<Codec<?>> parts) {
    List<SharedCodec<?>> sharedTypes = new ArrayList<>();
    boolean hasAfterReceive = false;
    for (Codec<?> part : parts) {
      if (part instanceof VariableStructCodec<?> struct) {
        hasAfterReceive |= struct.hasAfterReceive;
        if (struct instanceof SharedCodec<?> shared) {
          sharedTypes.add(shared);
        }
      }
    }
    return sharedTypes.isEmpty() && !hasAfterReceive
        ? type.code()
        : new GraphCode<>(type.code(), sharedTypes, hasAfterReceive);
  }

  boolean hasSharedTypes() {
    return !sharedTypes.isEmpty();
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    if (hasSharedTypes()) {
      new GraphWriter(output -> root.writeTo(value, output)).write(sharedTypes, (Output) encoder);
    } else {
      root.writeTo(value, encoder);
    }
  }

  @Override
  public T readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    GraphReader reader = new GraphReader(input, sharedTypes, hasAfterReceive);
    input.graphReader = reader;
    try {
      return reader.read(root);
    } finally {
      input.graphReader = null;
    }
  }
}
