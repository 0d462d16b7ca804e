package dev.mpirecords.processor.model;

/** An annotated enum. */
public record EnumModel(Identity identity) implements TypeModel {}
