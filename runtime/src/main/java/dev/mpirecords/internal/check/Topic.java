package dev.mpirecords.internal.check;

/** What the ranks of a collective may disagree on. A mismatch names the first in this order. */
public enum Topic {
  COLLECTIVE(
      "which collective comes next",
      "Every rank must call a communicator's collectives in the same order and the same form."),
  ROOT("the root of %s", "Give the same root on every rank."),
  OP("the op of %s", "Give the same op on every rank."),
  ARGUMENTS("the arguments of %s", "Give the same on every rank."),
  WIRE("the wire mode of %s", "Start every rank with the same settings."),
  /** Types are compared by their headers, since two may match without being equal. */
  TYPE("the type of %s", ""),
  FRAMING(
      "the type of %s", "In a collective these do not match, since a list's count travels first."),
  COUNT("the count of %s", "Give the same on every rank, with a slice if need be."),
  /** This and the next are agreed pair by pair. */
  BLOCKS("the blocks of %s", "A block to be received must be exactly what its peer sends."),
  GROUP("the group of %s", "All members of a group must give that group, in the same order.");

  private final String subject;
  private final String remedy;

  Topic(String subject, String remedy) {
    this.subject = subject;
    this.remedy = remedy;
  }

  String explain(String called, String difference) {
    return "The ranks disagree on %s: %s %s"
        .formatted(subject.formatted(called), difference, remedy)
        .strip();
  }
}
