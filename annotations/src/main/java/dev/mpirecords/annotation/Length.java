package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes the length of an array, a list or a string, which then lies inside its struct as a C array
 * does. An array or list must have exactly that many elements. A string may take up to that many
 * bytes in UTF-8, and is padded with NUL.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.TYPE_USE})
public @interface Length {
  /**
   * {@return one positive length for each level, outermost first} {@code @Length({4, 16}) String[]}
   * is four strings of 16 bytes.
   */
  int[] value();
}
