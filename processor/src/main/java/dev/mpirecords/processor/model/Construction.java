package dev.mpirecords.processor.model;

import java.util.List;

/**
 * How a received object is made.
 *
 * @param arguments the index of the field for each parameter; with none, fields are set afterwards
 */
public record Construction(List<Integer> arguments, boolean isPrivate) {}
