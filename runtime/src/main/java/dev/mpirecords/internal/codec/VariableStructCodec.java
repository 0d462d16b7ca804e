package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.List;
import java.util.function.Supplier;

/** A variable-size record or class, whose code is generated. */
public sealed class VariableStructCodec<T> extends LinkedCodec<T> permits SharedCodec {
  final Code<T> generated;
  final boolean hasAfterReceive;

  public VariableStructCodec(
      Class<?> javaClass,
      String name,
      Supplier<List<Field>> linker,
      Code<T> generated,
      boolean hasAfterReceive) {
    super(javaClass, name, linker);
    this.generated = generated;
    this.hasAfterReceive = hasAfterReceive;
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    Output output = (Output) encoder;
    output.descend(value);
    generated.writeTo(value, output);
    output.ascend();
  }

  @Override
  public T readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    input.descend(null);
    T value = generated.readFrom(input);
    input.ascend();
    return value;
  }

  @Override
  public String variablePath() {
    for (Field field : fields()) {
      if (!field.type().isFixedSize()) {
        return "." + field.name() + field.type().variablePath();
      }
    }
    return "";
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.composite(path, "struct", this);
  }
}
