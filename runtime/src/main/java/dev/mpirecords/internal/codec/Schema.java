package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Describes a type as lines of the form {@code path: type}. The fingerprint is their hash, so their
 * wording is part of the format and must never change.
 */
public final class Schema {
  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private final List<String> lines = new ArrayList<>();
  private final IdentityHashMap<Codec<?>, String> firstPaths = new IdentityHashMap<>();
  private final Deque<Part> waiting = new ArrayDeque<>();
  private final Deque<Part> found = new ArrayDeque<>();

  private record Part(String path, Codec<?> type) {}

  private Schema() {}

  public static List<String> of(Codec<?> type) {
    return of(type, new ArrayList<>());
  }

  /**
   * Walks the type depth first, without recursion, since types can be linked in long chains. Each
   * type on the way is added to {@code parts}.
   */
  static List<String> of(Codec<?> type, Collection<Codec<?>> parts) {
    Schema schema = new Schema();
    schema.waiting.push(new Part("value", type));
    while (!schema.waiting.isEmpty()) {
      Part part = schema.waiting.pop();
      parts.add(part.type());
      part.type().describe(part.path(), schema);
      while (!schema.found.isEmpty()) {
        schema.waiting.push(schema.found.pop());
      }
    }
    return List.copyOf(schema.lines);
  }

  /** The 64-bit FNV-1a hash of the lines in UTF-8, each ended by a line feed. */
  public static long fingerprint(List<String> lines) {
    long hash = FNV_BASIS;
    for (String line : lines) {
      for (byte b : line.getBytes(StandardCharsets.UTF_8)) {
        hash = (hash ^ (b & 0xff)) * FNV_PRIME;
      }
      hash = (hash ^ '\n') * FNV_PRIME;
    }
    return hash;
  }

  public void line(String path, String text) {
    lines.add(path + ": " + text);
  }

  /** Has a part of the current type described next. */
  public void part(String path, Codec<?> type) {
    found.push(new Part(path, type));
  }

  /** Describes a type with named parts, or refers back to it if it has been met before. */
  public void composite(String path, String kind, Codec<?> type) {
    String text = kind + " " + Objects.requireNonNull(type.javaClass()).getSimpleName();
    String first = firstPaths.putIfAbsent(type, path);
    if (first != null) {
      line(path, text + ", as at " + first);
      return;
    }
    line(path, text);
    for (Field field : type.fields()) {
      part(path + "." + field.name(), field.type());
    }
  }

  public static String nameOf(Primitive primitive) {
    return primitive.name().toLowerCase(Locale.ROOT);
  }
}
