package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says how a reduction combines this field. For a fixed-size {@code Stats} whose fields have it,
 * the processor generates the op {@code StatsMpi.REDUCE}, which combines in place and makes no
 * objects.
 *
 * <p>On an array or a nested type, it applies to every number or boolean inside. If one field has
 * it, all must, except those whose own type has a {@code REDUCE}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Reduce {
  /** {@return how two values of the field become one} */
  Reduction value();
}
