package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a record, class, enum or sealed interface an MPI type. For {@code Particle}, the annotation
 * processor writes {@code ParticleMpi} in the same package, and {@code ParticleMpi.TYPE} is the
 * type. {@code Outer.Inner} gives {@code Outer_InnerMpi}.
 *
 * <p>A class sends its fields, those of its superclasses first, except static and transient ones.
 * It is rebuilt through a constructor whose parameters match them, or else through one with no
 * parameters. The cases of an annotated sealed interface need no annotation of their own.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MpiSerializable {
  /** {@return whether members follow each other with no padding, as in a packed C struct} */
  boolean packed() default false;

  /**
   * {@return the names of the fields to send, in order; if empty, all of them as declared} A record
   * may reorder its components, but must list them all.
   */
  String[] fields() default {};

  /**
   * {@return the {@code sizeof} of the C struct that this type mirrors, or -1 for no check} The
   * build fails if the layout has another extent.
   */
  long extent() default -1;

  /**
   * {@return whether an instance travels once in a value, however often it is reached} All those
   * references then arrive as one object, and may form cycles through classes that have a
   * constructor with no parameters. A shared type is variable-size. Its subclasses, and the cases
   * of a shared sealed type, are shared too.
   */
  boolean shared() default false;
}
