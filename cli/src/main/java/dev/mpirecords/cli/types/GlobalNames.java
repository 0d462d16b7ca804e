package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The identifiers at the top level of one exported file. */
final class GlobalNames {
  private final Scope scope;
  private final Map<Named, String> types = new HashMap<>();
  private final Map<Named, String> factories = new HashMap<>();

  GlobalNames(List<Named> all, Scope scope) {
    this.scope = scope;
    List<String> identifiers =
        scope.claimAll(all.stream().map(type -> shortestUnique(type.name(), all)).toList());
    for (int i = 0; i < all.size(); i++) {
      types.put(all.get(i), identifiers.get(i));
      if (all.get(i) instanceof StructType struct) {
        factories.put(struct, scope.claim(identifiers.get(i), "_create_datatype"));
      }
    }
  }

  /** Case is ignored as Fortran ignores it, so that all languages agree on a type's name. */
  private static String shortestUnique(TypeName name, List<Named> all) {
    for (var form : List.<Function<TypeName, String>>of(TypeName::simple, TypeName::nested)) {
      String mine = form.apply(name);
      if (all.stream().filter(type -> form.apply(type.name()).equalsIgnoreCase(mine)).count()
          == 1) {
        return mine;
      }
    }
    return name.qualified();
  }

  String of(Named type) {
    return Objects.requireNonNull(types.get(type));
  }

  /** The function that commits the struct's datatype. */
  String factory(StructType struct) {
    return Objects.requireNonNull(factories.get(struct));
  }

  /** For a language whose constants are global: {@code Kind_ALPHA}, {@code Kind_BETA}. */
  List<String> claimConstants(EnumType type) {
    return scope.claimAll(
        type.constants().stream().map(constant -> of(type) + "_" + constant.name()).toList());
  }
}
