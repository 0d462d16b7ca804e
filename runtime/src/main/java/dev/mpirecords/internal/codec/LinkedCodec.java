package dev.mpirecords.internal.codec;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A variable-size type that may contain itself. It asks generated code for its parts only on first
 * use, so that no class initializer ever waits for another.
 */
abstract class LinkedCodec<T> extends Codec<T> {
  private final Supplier<List<Field>> linker;
  private volatile @Nullable List<Field> fields;

  LinkedCodec(Class<?> javaClass, String name, Supplier<List<Field>> linker) {
    super(javaClass, name);
    this.linker = linker;
  }

  @Override
  public final List<Field> fields() {
    List<Field> known = fields;
    if (known == null) {
      // A race links twice, to the same types.
      known = linker.get();
      fields = known;
    }
    return known;
  }
}
