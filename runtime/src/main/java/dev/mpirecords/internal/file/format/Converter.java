package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.file.format.Dtype.Field;
import dev.mpirecords.internal.file.format.Dtype.Scalar;
import dev.mpirecords.internal.file.format.Dtype.Structured;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns an item of a file's dtype into one of a Java type, with fields matched by name. */
public interface Converter {
  void convert(MemorySegment from, long fromOffset, MemorySegment to, long toOffset);

  /** Copies bytes as they are. */
  record Copy(long bytes) implements Converter {
    @Override
    public void convert(MemorySegment from, long fromOffset, MemorySegment to, long toOffset) {
      MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
    }
  }

  /** Converts each item of one field. */
  record OfField(Field stored, Field wanted, long items, Converter item) implements Converter {
    @Override
    public void convert(MemorySegment from, long fromOffset, MemorySegment to, long toOffset) {
      for (long i = 0; i < items; i++) {
        item.convert(
            from,
            fromOffset + stored.offset() + i * stored.type().size(),
            to,
            toOffset + wanted.offset() + i * wanted.type().size());
      }
    }
  }

  /**
   * Gives a {@link Copy} if the two lie alike. Refuses whatever could lose something.
   *
   * @param path what errors call the wanted type
   */
  static Converter between(Dtype stored, Dtype wanted, String path) {
    if (stored instanceof Structured from && wanted instanceof Structured to) {
      return byName(from, to, path);
    }
    if (stored instanceof Scalar
        && wanted instanceof Structured(List<Field> fields, long _)
        && fields.size() == 1
        && fields.getFirst() instanceof Field(String _, Scalar text, List<Long> shape, long _)
        && text.kind() == 'S'
        && shape.isEmpty()) {
      // A bounded string by itself is a struct around its text.
      return between(stored, text, path);
    }
    if (stored instanceof Scalar from && wanted instanceof Scalar to) {
      return ScalarConverters.between(from, to, path);
    }
    throw new MpiFileException(
        "%s is %s, but the file has %s there. %s"
            .formatted(
                path,
                wanted,
                stored,
                stored instanceof Structured from
                    ? "Read it as a record with some of the fields " + namesOf(from) + "."
                    : "Read it as that, or save a structured array with the same field names."));
  }

  private static Converter byName(Structured stored, Structured wanted, String path) {
    Map<String, Field> storedFields =
        stored.fields().stream().collect(Collectors.toMap(Field::name, field -> field));
    List<OfField> steps = new ArrayList<>();
    boolean alike = stored.size() == wanted.size();
    for (Field to : wanted.fields()) {
      String fieldPath = path + "." + to.name();
      Field from = storedFields.get(to.name());
      if (from == null) {
        throw new MpiFileException(
            "%s is missing from the file, which has the fields %s there. Read a record that lacks it, and make the new one from that."
                .formatted(fieldPath, namesOf(stored)));
      }
      if (!from.shape().equals(to.shape())) {
        throw new MpiFileException(
            "%s has the shape %s, but in the file it has %s. Give it the same @Length."
                .formatted(fieldPath, to.shapeText(), from.shapeText()));
      }
      Converter item = between(from.type(), to.type(), fieldPath);
      steps.add(
          item instanceof Copy
              ? new OfField(from, to, 1, new Copy(to.bytes()))
              : new OfField(from, to, to.items(), item));
      alike &= item instanceof Copy && from.offset() == to.offset();
    }
    if (alike) {
      return new Copy(wanted.size());
    }
    OfField[] all = steps.toArray(OfField[]::new);
    return (from, fromOffset, to, toOffset) -> {
      for (OfField step : all) {
        step.convert(from, fromOffset, to, toOffset);
      }
    };
  }

  private static List<String> namesOf(Structured type) {
    return type.fields().stream().map(Field::name).toList();
  }
}
