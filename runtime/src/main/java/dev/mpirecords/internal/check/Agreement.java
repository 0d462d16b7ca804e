package dev.mpirecords.internal.check;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The work of {@code verify}. Each rank writes a statement of its settings and types. If all
 * digests agree, that costs one small allgather; otherwise each different statement is broadcast
 * once, by the lowest rank that made it.
 */
public final class Agreement {
  /** Parts a statement's sections. No name or schema can hold it. */
  private static final String BREAK = "\n\n\0";

  private static final int SETTINGS = 2;

  /** The most versions of one type that are each compared with the first. */
  private static final int MOST_COMPARED = 4;

  private final byte[] own;

  /** The sections of each rank's statement: the settings, then each type's name and schema. */
  private final List<List<String>> statements = new ArrayList<>();

  public Agreement(List<MpiType<?>> types, WireMode wire) {
    List<String> sections = new ArrayList<>();
    sections.add(Label.wireName(wire == WireMode.BYTES));
    sections.add("mpirecords.checked=" + Checks.isOn());
    for (MpiType<?> type : types) {
      sections.add(Codec.of(type).toString());
      sections.add(String.join("\n", Codec.of(type).schema()));
    }
    own = String.join(BREAK, sections).getBytes(StandardCharsets.UTF_8);
  }

  /** Makes the blocking MPI calls, inside the gate. */
  public void exchange(CommunicatorState communicator) {
    ByteBuffer summary = ByteBuffer.allocate(Integer.BYTES + SchemaDiff.DIGEST_BYTES);
    summary.putInt(own.length).put(SchemaDiff.digest(own));
    List<ByteBuffer> summaries =
        ByteExchange.allGather(communicator, summary.array()).stream()
            .map(ByteBuffer::wrap)
            .toList();
    if (summaries.stream().allMatch(summaries.getFirst()::equals)) {
      return;
    }
    Map<ByteBuffer, List<String>> fetched = new HashMap<>();
    for (ByteBuffer theirs : summaries) {
      int rank = statements.size();
      statements.add(
          fetched.computeIfAbsent(theirs, _ -> fetch(communicator, theirs.getInt(0), rank)));
    }
  }

  private List<String> fetch(CommunicatorState communicator, int length, int rank) {
    byte[] statement = ByteExchange.broadcast(communicator, own, length, rank);
    return List.of(new String(statement, StandardCharsets.UTF_8).split(BREAK, -1));
  }

  public void throwIfDisagreed() {
    StringBuilder report = new StringBuilder();
    list(report, "the wire mode", statement -> statement.get(0));
    list(report, "checked mode", statement -> statement.get(1));
    list(report, "the number of types", statement -> String.valueOf(typeCount(statement)));
    int most = statements.stream().mapToInt(Agreement::typeCount).max().orElse(0);
    for (int type = 0; type < most; type++) {
      compareType(report, type);
    }
    if (!report.isEmpty()) {
      throw new MpiMismatchException(
          "verify failed."
              + report
              + "\nStart every rank with the same settings and the same version of these types.");
    }
  }

  private static int typeCount(List<String> statement) {
    return (statement.size() - SETTINGS) / 2;
  }

  /** Groups the ranks that have this section by something in their statements. */
  private List<Side> sides(int section, Function<List<String>, String> aspect) {
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    for (int rank = 0; rank < statements.size(); rank++) {
      if (section < statements.get(rank).size()) {
        groups
            .computeIfAbsent(aspect.apply(statements.get(rank)), _ -> new ArrayList<>())
            .add(rank);
      }
    }
    return groups.values().stream().map(Side::new).toList();
  }

  private List<String> statementOf(Side side) {
    return statements.get(side.ranks().getFirst());
  }

  private void list(StringBuilder report, String what, Function<List<String>, String> aspect) {
    List<Side> sides = sides(0, aspect);
    if (sides.size() > 1) {
      report.append(heading(what, sides, aspect));
    }
  }

  private String heading(String what, List<Side> sides, Function<List<String>, String> aspect) {
    List<String> claims =
        sides.stream().map(side -> side.has() + " " + aspect.apply(statementOf(side))).toList();
    return "\nThe ranks disagree on " + what + ": " + String.join("; ", claims) + ".";
  }

  private void compareType(StringBuilder report, int type) {
    int name = SETTINGS + 2 * type;
    int schema = name + 1;
    List<Side> sides = sides(schema, statement -> statement.get(schema));
    if (sides.size() < 2) {
      return;
    }
    report.append(heading("type " + (type + 1), sides, statement -> statement.get(name)));
    Side first = sides.getFirst();
    for (Side other : sides.subList(1, Math.min(sides.size(), MOST_COMPARED))) {
      report.append(
          SchemaDiff.describe(
              statementOf(first).get(schema).lines().toList(),
              first.has(),
              statementOf(other).get(schema).lines().toList(),
              other.has()));
    }
  }
}
