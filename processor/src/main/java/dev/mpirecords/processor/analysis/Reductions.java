package dev.mpirecords.processor.analysis;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.layout.Operands;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.processor.model.FieldReduction;
import dev.mpirecords.processor.model.StructModel.Form;
import dev.mpirecords.processor.model.WireType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Analyses the {@code @Reduce} annotations of a type that has no other problems. */
final class Reductions {
  private static final String USE_FUNCTION = "or remove @Reduce and combine with Op.of.";

  private final Compilation compilation;
  private final Layouts layouts;

  Reductions(Compilation compilation, Layouts layouts) {
    this.compilation = compilation;
    this.layouts = layouts;
  }

  /** Gives one reduction for each field, or none if the type gets no {@code REDUCE}. */
  List<FieldReduction> analyze(Contents contents, Form form, List<Problem> problems) {
    boolean eligible = form == Form.FIXED && Annotations.isSerializable(contents.type());
    if (!(eligible ? hasReduce(contents) : isMarked(contents))) {
      return List.of();
    }
    List<FieldReduction> reductions = new ArrayList<>();
    for (int i = 0; i < contents.properties().size(); i++) {
      Property property = contents.properties().get(i);
      WireType wire = Objects.requireNonNull(contents.wires().get(i));
      try {
        if (eligible) {
          reductions.add(reductionOf(property, wire));
        } else {
          refuseIfAtFault(contents, form, property, wire);
        }
      } catch (Refusal refusal) {
        problems.add(refusal.at(property.site(), Contents.pathOf(contents.type(), property)));
      }
    }
    return reductions;
  }

  private void refuseIfAtFault(Contents contents, Form form, Property property, WireType wire) {
    if (layouts.memberOf(contents.type(), property.name(), wire) == null) {
      throw new Refusal(
          Tag.REDUCE,
          "is variable-size, but @Reduce needs a fixed-size type",
          "Give it a fixed size, as with @Length, " + USE_FUNCTION);
    }
    if (form != Form.VARIABLE && property.annotations().has("Reduce")) {
      throw form == Form.OPEN
          ? new Refusal(
              Tag.REDUCE,
              "has @Reduce in a generic type, whose layout is not known at compile time",
              "Use a type with no type parameters, " + USE_FUNCTION)
          : new Refusal(
              Tag.REDUCE,
              "has @Reduce, but its type has no generated class to hold REDUCE",
              "Mark " + contents.type().getSimpleName() + " @MpiSerializable, " + USE_FUNCTION);
    }
  }

  private static boolean isMarked(Contents contents) {
    return contents.properties().stream().anyMatch(field -> field.annotations().has("Reduce"));
  }

  /** Takes a fixed-size type. One that consists of types with a {@code REDUCE} has one too. */
  private boolean hasReduce(Contents contents) {
    return isMarked(contents)
        || (!contents.wires().isEmpty()
            && contents.wires().stream()
                .allMatch(wire -> wire != null && delegateFor(wire) != null));
  }

  private FieldReduction.@Nullable Delegated delegateFor(WireType wire) {
    return elementOf(wire) instanceof WireType.Named named
            && named.arguments().isEmpty()
            && declarationOf(named).getKind() != ElementKind.ENUM
            && hasReduce(layouts.contentsOf(declarationOf(named)))
        ? new FieldReduction.Delegated(named.generated())
        : null;
  }

  private FieldReduction reductionOf(Property property, WireType wire) {
    if (property.annotations().has("Reduce")) {
      VariableElement constant =
          property.annotations().values("Reduce", "value", VariableElement.class).getFirst();
      Reduction reduction = Reduction.valueOf(constant.getSimpleName().toString());
      requireFit(reduction, wire, new HashSet<>());
      return new FieldReduction.Throughout(reduction);
    }
    FieldReduction delegated = delegateFor(wire);
    if (delegated == null) {
      throw new Refusal(
          Tag.REDUCE,
          "has no @Reduce, though other fields do",
          "Say how it combines. If it is the same on all ranks, use MAX, or LOGICAL_OR for a boolean.");
    }
    return delegated;
  }

  private void requireFit(Reduction reduction, WireType wire, Set<WireType> checked) {
    WireType element = elementOf(wire);
    if (!checked.add(element)) {
      return;
    }
    switch (element) {
      case WireType.BuiltIn builtIn -> {
        if (!(builtIn.shape() instanceof Primitive primitive
            && Operands.of(reduction).include(primitive))) {
          throw misfit(reduction, builtIn.constant().replace('_', ' ').toLowerCase(Locale.ROOT));
        }
      }
      case WireType.Named named when declarationOf(named).getKind() != ElementKind.ENUM -> {
        named.arguments().forEach(argument -> requireFit(reduction, argument.wire(), checked));
        for (WireType field : layouts.contentsOf(declarationOf(named)).wires()) {
          requireFit(reduction, Objects.requireNonNull(field), checked);
        }
      }
      // Its argument has been checked where that was written.
      case WireType.Parameter _, WireType.Unused _ -> {}
      case WireType.JdkValue value -> throw misfit(reduction, value.name().simpleName());
      case WireType.BoundedString _ -> throw misfit(reduction, "string");
      default -> throw misfit(reduction, "enum");
    }
  }

  private static Refusal misfit(Reduction reduction, String kind) {
    return new Refusal(
        Tag.REDUCE,
        "holds %s values, but @Reduce(%s) takes only %s"
            .formatted(kind, reduction, Operands.of(reduction)),
        "Choose a reduction that fits, " + USE_FUNCTION);
  }

  /** What lies in memory, once or many times. */
  private static WireType elementOf(WireType wire) {
    return switch (wire) {
      case WireType.Container container -> elementOf(container.element());
      case WireType.DeclaredAs declared -> elementOf(declared.collection());
      case WireType.Converted converted -> converted.standIn();
      default -> wire;
    };
  }

  private TypeElement declarationOf(WireType.Named named) {
    return compilation.elements.getTypeElement(named.name().canonicalName());
  }
}
