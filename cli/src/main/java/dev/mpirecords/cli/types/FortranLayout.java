package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import java.util.List;

/** Refuses the structs that a {@code bind(C)} type cannot lay out as Java does. */
final class FortranLayout {
  private static final int MAX_RANK = 15;

  private FortranLayout() {}

  static void check(StructType struct) {
    String name = struct.name().qualified();
    Struct aligned = aligned(struct.layout());
    for (int i = 0; i < struct.fields().size(); i++) {
      Field field = struct.fields().get(i);
      if (field.dimensions().size() > MAX_RANK) {
        throw new MpiUsageException(
            "%s.%s has %s dimensions, but Fortran allows %s. Merge some of them."
                .formatted(name, field.name(), field.dimensions().size(), MAX_RANK));
      }
      if (field.offset() != aligned.displacement(i)) {
        throw packed(
            "%s.%s lies at offset %s, where Fortran would put it at %s"
                .formatted(name, field.name(), field.offset(), aligned.displacement(i)));
      }
    }
    if (struct.layout().extent() != aligned.extent()) {
      throw packed(
          "%s takes %s bytes, which Fortran would pad to %s"
              .formatted(name, struct.layout().extent(), aligned.extent()));
    }
  }

  private static Struct aligned(Struct struct) {
    List<Member> members =
        struct.members().stream()
            .map(
                member ->
                    member.shape() instanceof Struct nested
                        ? new Member(member.name(), aligned(nested), member.dimensions())
                        : member)
            .toList();
    return new Struct(struct.name(), members, false);
  }

  private static MpiUsageException packed(String difference) {
    return new MpiUsageException(
        difference
            + ", because Fortran has no packed types. Remove packed = true, or order and fill the fields so that they need no padding.");
  }
}
