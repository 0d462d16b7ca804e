package dev.mpirecords.processor.model;

import java.util.List;

/**
 * How a received object is made.
 *
 * @param arguments the index of the field for each parameter; with none, fields are set afterwards
 * @param guessed the fields whose parameter has another name, and so may mean something else
 */
public record Construction(List<Integer> arguments, List<Integer> guessed, boolean isPrivate) {}
