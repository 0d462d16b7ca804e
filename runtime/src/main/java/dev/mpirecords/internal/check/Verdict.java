package dev.mpirecords.internal.check;

import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Note.Link;
import dev.mpirecords.internal.check.Note.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts into words why the notes of a collective do not agree. */
final class Verdict {
  private static final int MOST_SIDES = 8;

  private final Note own;
  private final List<PeerNote> notes;

  /** Takes the notes of all ranks or of some, in rising order. */
  Verdict(Note own, List<PeerNote> notes) {
    this.own = own;
    this.notes = notes;
  }

  MpiException exception() {
    String called = own.site.entry();
    for (PeerNote note : notes) {
      if (!note.refusal().isEmpty()) {
        return CollectiveCheck.refusedElsewhere(
            called, own.communicator.rank(), note.rank(), note.refusal() + callers());
      }
    }
    for (Topic topic : Topic.values()) {
      Optional<String> difference =
          switch (topic) {
            case TYPE -> inTypes();
            case BLOCKS, GROUP -> inLinks(topic);
            default -> inTerms(topic);
          };
      if (difference.isPresent()) {
        return new MpiMismatchException(topic.explain(called, difference.get()) + callers());
      }
    }
    return new MpiMismatchException(
        own.linkTopic.explain(called, "some pair of them differs. The blocking form names it.")
            + callers());
  }

  private static Side side(List<PeerNote> group) {
    return new Side(group.stream().map(PeerNote::rank).distinct().toList());
  }

  private List<List<PeerNote>> groupedBy(Function<PeerNote, Object> aspect) {
    return List.copyOf(
        notes.stream()
            .collect(Collectors.groupingBy(aspect, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  private static String listed(
      List<List<PeerNote>> groups, String separator, Function<List<PeerNote>, String> wording) {
    return groups.stream().limit(MOST_SIDES).map(wording).collect(Collectors.joining(separator))
        + (groups.size() > MOST_SIDES ? separator + (groups.size() - MOST_SIDES) + " more" : "");
  }

  private String callers() {
    String lines =
        listed(
            groupedBy(PeerNote::site),
            "\n  ",
            group ->
                "%s called %s at %s"
                    .formatted(
                        side(group),
                        group.getFirst().site().entry(),
                        group.getFirst().site().line()));
    int unheard = own.communicator.size() - notes.size();
    return "\n  "
        + lines
        + (unheard == 0
            ? ""
            : "\n  An Async collective lists only %d ranks, of %d."
                .formatted(notes.size(), own.communicator.size()));
  }

  private Optional<String> inTerms(Topic topic) {
    List<List<PeerNote>> groups = groupedBy(note -> note.term(topic).key());
    Function<List<PeerNote>, String> claim =
        group -> side(group).has() + " " + group.getFirst().term(topic).text();
    return groups.size() < 2
        ? Optional.empty()
        : Optional.of(listed(groups, ", and ", claim) + ".");
  }

  private record Party(Label label, List<PeerNote> notes) {
    Optional<String> mismatch(Party later) {
      return label.mismatch(side(notes).has(), later.label, side(later.notes).has());
    }
  }

  private Optional<String> inTypes() {
    Map<List<?>, Party> parties = new LinkedHashMap<>();
    for (PeerNote note : notes) {
      for (Label label : note.labels()) {
        parties
            .computeIfAbsent(
                List.of(label.digest(), label.fingerprint(), label.name()),
                _ -> new Party(label, new ArrayList<>()))
            .notes
            .add(note);
      }
    }
    // Matching is transitive among schemas, and among signatures that are not empty.
    return Stream.concat(
            parties.values().stream().filter(party -> !party.label.digest().isEmpty()).limit(1),
            parties.values().stream().filter(p -> !p.label.fingerprint().isEmpty()).limit(1))
        .flatMap(first -> parties.values().stream().flatMap(p -> first.mismatch(p).stream()))
        .findFirst();
  }

  private Optional<String> inLinks(Topic topic) {
    if (topic != own.linkTopic) {
      return Optional.empty();
    }
    Map<Integer, PeerNote> byRank = new HashMap<>();
    notes.forEach(note -> byRank.put(note.rank(), note));
    return notes.stream()
        .flatMap(
            note -> Stream.concat(note.sent().keySet().stream(), note.expected().keySet().stream()))
        .flatMap(link -> inLink(link, byRank).stream())
        .findFirst();
  }

  private Optional<String> inLink(Link link, Map<Integer, PeerNote> byRank) {
    PeerNote sender = byRank.get(link.sender());
    PeerNote receiver = byRank.get(link.receiver());
    if (sender == null
        || receiver == null
        || Math.max(link.sender(), link.receiver()) >= Math.min(sender.peers(), receiver.peers())) {
      return Optional.empty();
    }
    Term sent = sender.sent().getOrDefault(link, Term.NOTHING);
    Term expected = receiver.expected().getOrDefault(link, Term.NOTHING);
    if (sent.key() == expected.key()) {
      return Optional.empty();
    }
    return Optional.of(
        own.linkTopic == Topic.GROUP
            ? "rank %d has %s, and rank %d has %s."
                .formatted(link.sender(), group(sent), link.receiver(), group(expected))
            : "rank %d sends %s to rank %d, which expects %s."
                .formatted(link.sender(), sent.text(), link.receiver(), expected.text()));
  }

  private static String group(Term term) {
    return term.equals(Term.NOTHING) ? "another" : "ranks " + term.text();
  }
}
