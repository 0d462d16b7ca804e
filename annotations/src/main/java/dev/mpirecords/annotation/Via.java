package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a class that cannot be annotated as an annotated stand-in. For a field of class {@code
 * Point}, the stand-in needs a constructor or static method that takes one {@code Point}, and a
 * method with no parameters that returns a {@code Point}; their names do not matter. On an array,
 * list, set or optional it applies to the elements.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.TYPE_USE})
public @interface Via {
  /** {@return the stand-in, which is marked {@link MpiSerializable}} */
  Class<?> value();
}
