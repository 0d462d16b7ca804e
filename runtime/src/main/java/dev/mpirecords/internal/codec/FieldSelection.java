package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.Selection;
import java.util.ArrayList;
import java.util.List;

/** The one implementation of {@link Selection}. */
public record FieldSelection<T>(Shape source, Fields chosen) implements Selection<T> {
  /**
   * What a selection's datatype depends on.
   *
   * @param asStruct the fields as a record of their own
   * @param offsets where each lies in an element of the source
   * @param extent that of the source
   */
  public record Fields(Struct asStruct, List<Long> offsets, long extent) {}

  /** A selection of every element of a buffer. */
  public record Over(FieldSelection<?> selection, Buffer<?> buffer) implements Overlay {
    @Override
    public long count() {
      return buffer.count();
    }

    @Override
    public String toString() {
      return "selection " + selection + " of a " + buffer;
    }
  }

  private record Found(Member member, long offset) {}

  /** Finds fields by their paths, such as {@code position.x}. */
  public static <T> FieldSelection<T> of(Shape source, List<String> paths) {
    if (!(source instanceof Struct struct)) {
      throw new MpiUsageException(
          "select needs a type with fields, but this one is a single " + source + ".");
    }
    if (paths.isEmpty()) {
      throw new MpiUsageException("select was given no field of " + source + ". Name one or more.");
    }
    List<Member> members = new ArrayList<>();
    List<Long> offsets = new ArrayList<>();
    for (String path : paths) {
      for (Member earlier : members) {
        refuseOverlap(earlier.name(), path, struct);
      }
      Found found = find(struct, path, path);
      members.add(new Member(path, found.member().shape(), found.member().dimensions()));
      offsets.add(found.offset());
    }
    String name = struct.name() + "{" + String.join(", ", paths) + "}";
    return new FieldSelection<>(
        source,
        new Fields(
            new Struct(name, members, struct.packed()), List.copyOf(offsets), struct.extent()));
  }

  private static void refuseOverlap(String a, String b, Struct owner) {
    if (a.equals(b) || a.startsWith(b + ".") || b.startsWith(a + ".")) {
      throw new MpiUsageException(
          "select was given \"%s\" and \"%s\" of %s, which overlap. Name each field once."
              .formatted(a, b, owner));
    }
  }

  private static Found find(Struct struct, String rest, String path) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < struct.members().size(); i++) {
      Member member = struct.members().get(i);
      if (rest.equals(member.name())) {
        return new Found(member, struct.displacement(i));
      }
      if (rest.startsWith(member.name() + ".")) {
        if (!(member.shape() instanceof Struct inner) || !member.dimensions().isEmpty()) {
          throw new MpiUsageException(
              "select was given \"%s\", but %s.%s is not a single record. Select all of it."
                  .formatted(path, struct, member.name()));
        }
        Found found = find(inner, rest.substring(member.name().length() + 1), path);
        return new Found(found.member(), struct.displacement(i) + found.offset());
      }
      names.add(member.name());
    }
    throw new MpiUsageException(
        "select was given \"%s\", but %s has no field \"%s\". Its fields are %s."
            .formatted(path, struct, rest, String.join(", ", names)));
  }

  @Override
  public List<String> fields() {
    return chosen.asStruct().members().stream().map(Member::name).toList();
  }

  @Override
  public MpiData over(MpiBuffer<T> buffer) {
    Buffer<T> elements = Buffer.of(buffer);
    if (!elements.type().shape().equals(source)) {
      throw new MpiUsageException(
          "The selection %s does not fit a %s. Select from the buffer's own type."
              .formatted(this, elements));
    }
    return new Over(this, elements);
  }

  @Override
  public String toString() {
    return chosen.asStruct().name();
  }
}
