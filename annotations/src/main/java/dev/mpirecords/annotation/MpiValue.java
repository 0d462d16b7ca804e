package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the member of an enum whose value travels instead of the ordinal: a {@code byte}, {@code
 * short}, {@code int} or {@code long} field, or a method with no parameters that returns one. It
 * travels at that width, and no two constants may have the same value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface MpiValue {}
