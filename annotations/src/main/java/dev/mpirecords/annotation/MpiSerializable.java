package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a record or class an MPI type. For {@code Particle}, the annotation processor writes {@code
 * ParticleMpi} in the same package, and {@code ParticleMpi.TYPE} is the type.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MpiSerializable {
  /** {@return whether members follow each other with no padding, as in a packed C struct} */
  boolean packed() default false;
}
