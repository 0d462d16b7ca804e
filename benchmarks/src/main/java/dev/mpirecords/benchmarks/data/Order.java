package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The nested record: a customer, 20 lines with two tags each, and a map of 5 notes. */
@MpiSerializable
public record Order(long id, Customer customer, List<Line> lines, Map<String, String> notes)
    implements Serializable {
  @MpiSerializable
  public record Customer(long id, String name, String address) implements Serializable {}

  @MpiSerializable
  public record Line(String article, int quantity, double price, List<String> tags)
      implements Serializable {}

  public static Order sample() {
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      lines.add(new Line("article-" + i, i, 1.5 * i, new ArrayList<>(List.of("red", "size-" + i))));
    }
    Map<String, String> notes = new LinkedHashMap<>();
    for (int i = 0; i < 5; i++) {
      notes.put("note-" + i, "Leave it at door " + i);
    }
    return new Order(7, new Customer(3, "The physics store", "Building 4, room 17"), lines, notes);
  }
}
