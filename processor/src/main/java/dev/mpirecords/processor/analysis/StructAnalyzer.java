package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.TypeName;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.processor.model.Arrival;
import dev.mpirecords.processor.model.Callback;
import dev.mpirecords.processor.model.Construction;
import dev.mpirecords.processor.model.FieldModel;
import dev.mpirecords.processor.model.FieldReduction;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.StructModel.Form;
import dev.mpirecords.processor.model.WireType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Analyses one record or class. */
final class StructAnalyzer {
  private final Compilation compilation;
  private final Layouts layouts;
  private final Contents contents;
  private final TypeElement type;
  private final TypeElement host;
  private final List<Problem> found;

  StructAnalyzer(Compilation compilation, Layouts layouts, Contents contents, TypeElement host) {
    this.compilation = compilation;
    this.layouts = layouts;
    this.contents = contents;
    this.host = host;
    type = contents.type();
    found = new ArrayList<>(contents.problems());
  }

  /** Gives the model, or adds all the problems. */
  @Nullable StructModel analyze(Identity identity, List<Problem> problems) {
    List<FieldModel> fields = new ArrayList<>();
    List<Member> members = new ArrayList<>();
    String variableField = "";
    for (int i = 0; i < contents.properties().size(); i++) {
      Property property = contents.properties().get(i);
      WireType wire = contents.wires().get(i);
      if (wire == null) {
        continue;
      }
      fields.add(
          new FieldModel(
              property.name(),
              TypeName.get(property.type()),
              wire,
              property.reach(),
              property.isFinal(),
              property.levelsUp()));
      try {
        Member member = layouts.memberOf(type, property.name(), wire);
        if (member != null) {
          members.add(member);
        } else if (variableField.isEmpty()) {
          variableField = property.name();
        }
      } catch (Refusal refusal) {
        found.add(refusal.at(property.site(), Contents.pathOf(type, property)));
      }
    }
    Construction construction = construction();
    Arrival arrival = arrival();
    Struct layout = Layouts.structOf(contents, members);
    Form form =
        !variableField.isEmpty() || arrival.isShared()
            ? Form.VARIABLE
            : identity.parameters().isEmpty() ? Form.FIXED : Form.OPEN;
    checkOptions(form, layout, variableField, arrival.isShared());
    List<FieldReduction> reductions =
        found.isEmpty()
            ? new Reductions(compilation, layouts).analyze(contents, form, found)
            : List.of();
    problems.addAll(found);
    if (construction == null || !found.isEmpty()) {
      return null;
    }
    new LostState(compilation, type)
        .warning(contents.properties(), !arrival.afterReceive().isEmpty())
        .ifPresent(warning -> problems.add(onType(warning)));
    return new StructModel(
        identity,
        form,
        type.getKind() == ElementKind.RECORD,
        contents.packed(),
        fields,
        construction,
        arrival,
        form == Form.FIXED ? layout : null,
        reductions,
        form == Form.FIXED ? Cursors.around(compilation, type, fields) : Map.of());
  }

  private @Nullable Construction construction() {
    try {
      return new Constructors(compilation, type, host, contents.properties()).choose();
    } catch (Refusal refusal) {
      // With a wrong list of fields, the constructor may well be right.
      if (found.stream().noneMatch(problem -> problem.element().equals(type))) {
        report(refusal);
      }
      return null;
    }
  }

  private Arrival arrival() {
    Callbacks callbacks = new Callbacks(compilation, type, host);
    List<Callback> afterReceive = List.of();
    try {
      afterReceive = callbacks.afterReceive();
    } catch (Refusal refusal) {
      report(refusal);
    }
    return new Arrival(
        Annotations.isShared(type),
        afterReceive,
        callbacks.readResolve(),
        PropertyFinder.inheritedFields(compilation, type));
  }

  private void checkOptions(
      Form form, @Nullable Struct layout, String variableField, boolean shared) {
    if (shared) {
      if (contents.packed()
          || Annotations.on(type).value("MpiSerializable", "extent") != null
          || contents.properties().stream().anyMatch(field -> field.annotations().has("Reduce"))) {
        report(
            new Refusal(
                Tag.SHARED,
                "is shared, so it has no layout for packed, extent or @Reduce",
                "Remove those, or remove shared."));
      }
      return;
    }
    String variable = "is variable-size because of its field " + variableField;
    if (contents.packed() && form == Form.VARIABLE) {
      report(
          new Refusal(
              Tag.PACKED,
              variable + ", so it has no layout to pack",
              "Remove packed, or give that field a fixed size."));
    }
    if (!(Annotations.on(type).value("MpiSerializable", "extent") instanceof Number extent)
        || extent.longValue() == -1) {
      return;
    }
    if (form != Form.FIXED) {
      report(
          new Refusal(
              Tag.EXTENT,
              (form == Form.OPEN ? "is generic" : variable) + ", so it has no extent",
              "Remove extent, or give every field a fixed size."));
    } else if (layout != null && layout.extent() != extent.longValue()) {
      StringJoiner offsets = new StringJoiner(", ");
      for (int i = 0; i < layout.members().size(); i++) {
        offsets.add(layout.members().get(i).name() + " at " + layout.displacement(i));
      }
      report(
          new Refusal(
              Tag.EXTENT,
              "has the extent " + layout.extent() + ", not " + extent + " (" + offsets + ")",
              "Make the fields, their order and packed match the C struct, or correct extent."));
    }
  }

  private void report(Refusal refusal) {
    found.add(onType(refusal));
  }

  private Problem onType(Refusal refusal) {
    return refusal.at(compilation.isSource(type) ? type : host, Compilation.displayName(type));
  }
}
