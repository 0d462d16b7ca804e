package dev.mpirecords.processor.model;

/** All that is needed to generate the class of one type. */
public sealed interface TypeModel permits StructModel, SealedModel, EnumModel {
  Identity identity();
}
