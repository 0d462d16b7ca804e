package dev.mpirecords.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that finishes a received object, as by rebuilding its transient fields. It is an
 * instance method with no parameters, and may be private. Those of a superclass run first.
 *
 * <p>It runs once for each object, when the whole value has been read. The objects inside another
 * come before it, unless they lead back to it. A fixed-size object refers to nothing outside
 * itself, and its method runs as soon as it has been made or overwritten.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface AfterReceive {}
