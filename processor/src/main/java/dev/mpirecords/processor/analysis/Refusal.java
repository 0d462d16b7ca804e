package dev.mpirecords.processor.analysis;

import javax.lang.model.element.Element;

/** Why a type cannot travel, thrown by code that does not know which field has that type. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Tag tag;
  private final String remedy;
  private final boolean isEcho;

  /** The cause continues a sentence that starts with the name of the field. */
  Refusal(Tag tag, String cause, String remedy) {
    this(tag, cause, remedy, false);
  }

  Refusal(Tag tag, String cause, String remedy, boolean isEcho) {
    super(cause, null, false, false);
    this.tag = tag;
    this.remedy = remedy;
    this.isEcho = isEcho;
  }

  Problem at(Element element, String subject) {
    return new Problem(tag, element, subject + " " + getMessage() + ".", remedy, isEcho);
  }
}
