package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Map;

/**
 * An array, collection or map whose members may be null without the compiler saying so, as in
 * Kotlin. Its schema is the plain one, and so are its bytes unless it holds a null. Then they start
 * with a marker that no plain one starts with.
 */
public final class NullTolerantCodec<C> extends Codec<C> {
  private static final int HOLDS_NULL = -1;

  private final Codec<C> plain;
  private final Codec<C> ofNullables;

  public NullTolerantCodec(Codec<C> plain, Codec<C> ofNullables) {
    super(plain.javaClass(), plain.toString());
    this.plain = plain;
    this.ofNullables = ofNullables;
  }

  @Override
  public void writeTo(C value, Encoder encoder) {
    if (holdsNull(Require.value(value))) {
      encoder.putInt(HOLDS_NULL);
      ofNullables.writeTo(value, encoder);
    } else {
      plain.writeTo(value, encoder);
    }
  }

  private static boolean holdsNull(Object value) {
    if (value instanceof Map<?, ?> map) {
      return holdsNull(map.keySet()) || holdsNull(map.values());
    }
    Collection<?> members =
        value instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) value;
    try {
      // Some collections throw when they are asked whether they contain null.
      for (Object member : Changes.snapshot(members)) {
        if (member == null) {
          return true;
        }
      }
      return false;
    } catch (ConcurrentModificationException _) {
      throw Changes.changed();
    }
  }

  @Override
  public C readFrom(Decoder decoder) {
    return (((Input) decoder).skip(HOLDS_NULL) ? ofNullables : plain).readFrom(decoder);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.part(path, plain);
  }
}
