package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.session.Waiter.Wait;
import dev.mpirecords.internal.trace.CallSite;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one rank waits for, in words.
 *
 * @param notes its pending requests, and the messages that wait on other communicators
 */
record WaitReport(int rank, List<Entry> entries, List<String> notes) implements Serializable {
  private static final int MOST_LISTED = 10;
  private static final int MOST_CALLS = 3;

  /** One thread's wait, from the name of the call on. */
  record Entry(String text, List<Need> needs) implements Serializable {}

  /** Takes the requests whose futures count as waits, and the way to look for messages. */
  static WaitReport of(
      List<Wait> waits,
      List<Operation<?>> futures,
      Function<CommunicatorState, List<String>> unmatched) {
    List<Entry> entries = new ArrayList<>();
    Set<CommunicatorState> probed = new HashSet<>();
    List<Wait> own = waits.stream().filter(wait -> !wait.isForAnother()).toList();
    for (Wait wait : first(own, MOST_LISTED)) {
      List<Call> calls = wait.blocker().calls();
      if (!calls.isEmpty()) {
        entries.add(entry(wait.thread(), calls, probed, unmatched));
      }
    }
    for (Operation<?> request : first(own.isEmpty() ? futures : List.of(), MOST_LISTED)) {
      entries.add(new Entry("a future for " + pending(request), List.of(request.call().need())));
    }
    List<String> notes = new ArrayList<>();
    if (own.size() > MOST_LISTED) {
      notes.add("and " + (own.size() - MOST_LISTED) + " more threads wait");
    }
    List<Operation<?>> requests = Outstanding.unfinished();
    first(requests, MOST_LISTED).forEach(request -> notes.add("pending: " + pending(request)));
    if (requests.size() > MOST_LISTED) {
      notes.add("and " + (requests.size() - MOST_LISTED) + " more requests are pending");
    }
    CommunicatorRegistry.known().stream()
        .filter(probed::add)
        .flatMap(
            other -> unmatched.apply(other).stream().map(it -> "unmatched on " + other + ": " + it))
        .limit(MOST_LISTED)
        .forEach(notes::add);
    return new WaitReport(Lifecycle.worldRank(), entries, notes);
  }

  private static <T> List<T> first(List<T> all, int most) {
    return all.subList(0, Math.min(all.size(), most));
  }

  private static Entry entry(
      Thread thread,
      List<Call> calls,
      Set<CommunicatorState> probed,
      Function<CommunicatorState, List<String>> unmatched) {
    CallSite site = CallSite.of(thread);
    StringBuilder text = new StringBuilder(name(site, calls)).append(site.at());
    CommunicatorState communicator = calls.getFirst().communicator();
    if (communicator != null && probed.add(communicator)) {
      List<String> messages = unmatched.apply(communicator);
      text.append(messages.isEmpty() ? "" : "; unmatched: " + String.join("; ", messages));
    }
    text.append("\n  in thread \"")
        .append(thread.getName().isEmpty() ? "#" + thread.threadId() : thread.getName())
        .append('"')
        .append(on(communicator));
    return new Entry(text.toString(), calls.stream().map(Call::need).distinct().toList());
  }

  /** Leads with the method that the program called, which may wait for other calls. */
  private static String name(CallSite site, List<Call> calls) {
    Call call = calls.getFirst();
    String entry = site.entryOr(call.verb());
    boolean isTheCall =
        entry.endsWith(call.verb())
            || (entry.startsWith(call.verb()) && !entry.equals("sendReceive"));
    if (calls.size() == 1 && isTheCall) {
      return entry + call.toString().substring(call.verb().length());
    }
    return entry
        + " for "
        + first(calls, MOST_CALLS).stream().map(Call::toString).collect(Collectors.joining(" or "))
        + (calls.size() > MOST_CALLS ? " or " + (calls.size() - MOST_CALLS) + " more" : "");
  }

  private static String pending(Operation<?> request) {
    Call call = request.call();
    CallSite start = request.start();
    return call
        + (start == null || start.at().isEmpty() ? "" : " started" + start.at())
        + on(call.communicator());
  }

  private static String on(@Nullable CommunicatorState communicator) {
    if (communicator == null) {
      return "";
    }
    return ", on "
        + communicator
        + (communicator.rank() == Lifecycle.worldRank()
            ? ""
            : ", where this is rank " + communicator.rank());
  }

  /** Whole lines, or nothing if no thread waits. The predicate reads like "has waited 30 s". */
  String print(Function<Entry, String> predicate) {
    StringBuilder text = new StringBuilder();
    for (Entry entry : entries) {
      text.append("rank %d %s in %s\n".formatted(rank, predicate.apply(entry), entry.text()));
    }
    if (!entries.isEmpty()) {
      notes.forEach(note -> text.append("  ").append(note).append('\n'));
    }
    return text.toString();
  }
}
