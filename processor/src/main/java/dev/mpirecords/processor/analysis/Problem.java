package dev.mpirecords.processor.analysis;

import javax.lang.model.element.Element;

/**
 * One compile error or warning.
 *
 * @param isEcho whether it only follows from an error that another annotated type reports
 */
public record Problem(Tag tag, Element element, String cause, String remedy, boolean isEcho) {
  public Problem(Tag tag, Element element, String cause, String remedy) {
    this(tag, element, cause, remedy, false);
  }

  public String message() {
    return tag + " " + cause + "\n" + remedy;
  }
}
