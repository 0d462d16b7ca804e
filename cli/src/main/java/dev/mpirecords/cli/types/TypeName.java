package dev.mpirecords.cli.types;

/**
 * The three ways to call a Java type, shortest first.
 *
 * @param simple such as {@code Inner}
 * @param nested such as {@code Outer.Inner}
 * @param qualified such as {@code com.acme.Outer.Inner}
 */
record TypeName(String simple, String nested, String qualified) {
  /** The name of a class, whose simple name may have gained type arguments. */
  static TypeName of(Class<?> javaClass, String simple) {
    String nested = simple;
    for (Class<?> c = javaClass.getEnclosingClass(); c != null; c = c.getEnclosingClass()) {
      nested = c.getSimpleName() + "." + nested;
    }
    String home = javaClass.getPackageName();
    return new TypeName(simple, nested, home.isEmpty() ? nested : home + "." + nested);
  }
}
