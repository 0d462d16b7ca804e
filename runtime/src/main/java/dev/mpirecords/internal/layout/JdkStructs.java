package dev.mpirecords.internal.layout;

import java.util.List;

/** How the built-in JDK classes lie in memory. */
public final class JdkStructs {
  public static final Struct UUID =
      struct(
          "UUID",
          "java.util.UUID",
          new Member("mostSignificantBits", Primitive.UINT64),
          new Member("leastSignificantBits", Primitive.UINT64));
  public static final Struct INSTANT = time("Instant", "java.time.Instant");
  public static final Struct DURATION = time("Duration", "java.time.Duration");

  private JdkStructs() {}

  private static Struct time(String name, String javaName) {
    return struct(
        name,
        javaName,
        new Member("seconds", Primitive.INT64),
        new Member("nanos", Primitive.INT32));
  }

  static Struct struct(String name, String javaName, Member... members) {
    return new Struct(name, javaName, List.of(members), false);
  }
}
