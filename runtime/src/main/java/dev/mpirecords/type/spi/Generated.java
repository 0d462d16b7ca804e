package dev.mpirecords.type.spi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a class that the processor wrote, which linters and coverage tools then leave alone. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Generated {
  /** {@return the fields of a class in layout order, which class files do not promise to keep} */
  String[] fields() default {};
}
