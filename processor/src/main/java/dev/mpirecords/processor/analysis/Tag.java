package dev.mpirecords.processor.analysis;

/**
 * The kinds of diagnostic. Users search for a tag, so none is ever renamed; each is in
 * docs/diagnostics.md.
 */
public enum Tag {
  UNSUPPORTED_TYPE("MpiUnsupportedType"),
  UNSUPPORTED_CLASS("MpiUnsupportedClass"),
  UNRESOLVED_TYPE("MpiUnresolvedType"),
  INACCESSIBLE("MpiInaccessible"),
  LENGTH("MpiLength"),
  UNSIGNED("MpiUnsigned"),
  NULLABLE("MpiNullable"),
  VIA("MpiVia"),
  VALUE("MpiValue"),
  FIELDS("MpiFields"),
  FIELD_ORDER("MpiFieldOrder"),
  CONSTRUCTOR("MpiConstructor"),
  CYCLE("MpiCycle"),
  EXTENT("MpiExtent"),
  PACKED("MpiPacked"),
  REDUCE("MpiReduce"),
  TOO_LARGE("MpiTooLarge"),
  NESTED_TYPE("MpiNestedType"),
  NAME_CLASH("MpiNameClash"),
  SHARED("MpiShared"),
  AFTER_RECEIVE("MpiAfterReceive"),
  LOST_STATE("MpiLostState"),
  INTERNAL("MpiInternal");

  private final String label;

  Tag(String label) {
    this.label = label;
  }

  /** A warning leaves the type usable, and {@code @SuppressWarnings} takes its label. */
  public boolean isWarning() {
    return this == LOST_STATE;
  }

  String label() {
    return label;
  }

  @Override
  public String toString() {
    return "[" + label + "]";
  }
}
