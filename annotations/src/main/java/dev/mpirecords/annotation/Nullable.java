package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a field or a type argument be null, which makes its type variable-size. Any other annotation
 * named {@code Nullable} has the same effect. Before an array type, this one allows null both for
 * the array and for its innermost elements.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.TYPE_USE})
public @interface Nullable {}
