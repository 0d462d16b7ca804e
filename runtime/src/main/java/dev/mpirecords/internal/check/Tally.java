package dev.mpirecords.internal.check;

import dev.mpirecords.internal.check.Note.Link;
import dev.mpirecords.internal.check.Note.Term;
import java.util.Map;

/**
 * A few sums over the ranks' notes, which tell every rank alike whether they agree. One allreduce
 * adds them up, modulo 2^64.
 *
 * <p>Keys are all equal if their variance is 0, so each comparison is a count, a sum and a sum of
 * squares. A rank with no such key, as an overlay has no schema, adds nothing. A sender adds the
 * hash of each block and its receiver subtracts it, so those that match cancel out.
 */
record Tally(@SuppressWarnings("ArrayRecordComponent") long[] sums) {
  private static final int MARKS = 0;
  private static final int REFUSED = 1;
  private static final int ASYNC = 2;
  private static final int STARTED = 3;
  private static final int BALANCE = 4;

  // Three sums each.
  private static final int PATTERNS = 5;
  private static final int TERMS = 8;
  private static final int SCHEMAS = 11;
  private static final int SIGNATURES = 14;

  static final int LENGTH = 17;

  private static final long MARK = Hashes.of("mpi-records tally 1");

  /** One rank's share. */
  static Tally of(Note note) {
    Tally own = new Tally(new long[LENGTH]);
    own.sums[MARKS] = MARK;
    own.sums[REFUSED] = note.refusal == null ? 0 : 1;
    own.sums[ASYNC] = note.async ? 1 : 0;
    own.sums[STARTED] = note.async && note.refusal == null ? 1 : 0;
    own.sums[BALANCE] = sum(note.sent) - sum(note.expected);
    own.compare(
        PATTERNS, Hashes.of(note.key(Topic.COLLECTIVE), note.key(Topic.ROOT), note.empty ? 1 : 0));
    own.compare(TERMS, note.keyOfTerms());
    for (Header header : note.headers) {
      own.compare(SCHEMAS, header.schemaKey());
      own.compare(SIGNATURES, header.signatureKey());
    }
    return own;
  }

  private static long sum(Map<Link, Term> links) {
    long sum = 0;
    for (Map.Entry<Link, Term> entry : links.entrySet()) {
      Link link = entry.getKey();
      sum += Hashes.of(link.sender(), link.receiver(), link.edge(), entry.getValue().key());
    }
    return sum;
  }

  private void compare(int at, long key) {
    if (key != Header.NO_KEY) {
      sums[at]++;
      sums[at + 1] += key;
      sums[at + 2] += key * key;
    }
  }

  private boolean allEqual(int at) {
    return sums[at] * sums[at + 2] == sums[at + 1] * sums[at + 1];
  }

  /**
   * If not, some rank made a call of its own that MPI took for the check, and the rest is noise.
   */
  boolean isFromAll(int ranks) {
    return sums[MARKS] == MARK * ranks;
  }

  boolean anyAsync() {
    return sums[ASYNC] > 0;
  }

  boolean agrees() {
    return sums[REFUSED] == 0
        && sums[BALANCE] == 0
        && allEqual(TERMS)
        && allEqual(SCHEMAS)
        && allEqual(SIGNATURES);
  }

  /** Whether no rank has started a non-blocking collective, or all have started the same. */
  boolean staysInStep(int ranks) {
    return sums[STARTED] == 0 || (sums[STARTED] == ranks && allEqual(PATTERNS));
  }
}
