package dev.mpirecords.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a received object is made.
 *
 * @param arguments the index of the field for each parameter; with none, fields are set afterwards
 * @param isWritten false for the constructor that the compiler gives a record
 * @param empty for a shared class, its constructor with no parameters, which a cycle needs
 */
public record Construction(
    List<Integer> arguments, boolean isPrivate, boolean isWritten, @Nullable Construction empty) {}
