package dev.mpirecords.processor.model;

/**
 * A method with no parameters that is called on a received object.
 *
 * @param levelsUp how many superclasses up it is declared
 * @param isDirect whether generated code can name it
 */
public record Callback(String name, int levelsUp, boolean isDirect) {}
