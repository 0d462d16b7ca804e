package dev.mpirecords.internal.check;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.platform.StackRoom;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one rank says about its part in one collective. Make it on the caller's thread. */
public final class Note {
  /** Two terms agree if their keys are equal. The text only explains. */
  record Term(long key, String text) {
    static final Term NOTHING = new Term(0, "nothing");

    static Term of(String text) {
      return new Term(Hashes.of(text), text);
    }
  }

  /** Names one block. Between neighbours there may be several edges. */
  record Link(int sender, int receiver, int edge) {}

  final CommunicatorState communicator;
  final boolean async;

  /** The method that the user called, and where. */
  final CallSite site;

  final Map<Topic, Term> terms = new EnumMap<>(Topic.class);
  final List<Header> headers = new ArrayList<>();
  final Map<Link, Term> sent = new LinkedHashMap<>();
  final Map<Link, Term> expected = new LinkedHashMap<>();
  Topic linkTopic = Topic.BLOCKS;
  @Nullable String refusal;

  /** Whether all blocks are empty, so that a library may do nothing at all. */
  boolean empty;

  private final String stem;

  public Note(CommunicatorState communicator, String verb, boolean async) {
    // A check that overflowed halfway would leave the ranks out of step.
    StackRoom.requireForSeveralCalls();
    this.communicator = communicator;
    this.async = async;
    CallSite here = CallSite.here();
    site = here.entry().isEmpty() ? new CallSite(verb, here.line()) : here;
    stem = verb.replace("Async", "").replace("InPlace", "");
    form(false, "");
  }

  /**
   * Tells forms of one verb apart that do not match each other.
   *
   * @param inPlace true only where MPI requires that of all ranks or none
   * @param detail such as " with Blocks"
   */
  public void form(boolean inPlace, String detail) {
    agree(Topic.COLLECTIVE, stem + (inPlace ? "InPlace" : "") + (async ? "Async" : "") + detail);
  }

  /** Adds something that must read the same on every rank. */
  public void agree(Topic topic, String text) {
    terms.put(topic, Term.of(text));
  }

  /** Adds the type of the elements. The arguments say more than that if they hold overlays. */
  public void type(MpiType<?> type, BufferArgument send, BufferArgument receive) {
    Codec<?> codec = Codec.of(type);
    for (BufferArgument argument : List.of(send, receive)) {
      MpiData data = argument.lentData();
      if (data != null) {
        headers.add(Header.of(data, communicator.wire()));
      }
    }
    if (headers.isEmpty()) {
      headers.add(Header.of(codec, communicator.wire()));
    }
    agreeOnWire();
    boolean single = codec.framing().kind() == Framing.Kind.SINGLE;
    agree(Topic.FRAMING, single ? "a buffer or a single value" : "a list or an array");
  }

  public void agreeOnWire() {
    agree(Topic.WIRE, Label.wireName(communicator.wire() == WireMode.BYTES));
  }

  /** Adds the size that every rank's blocks must have. */
  public void count(long elements, long elementBytes) {
    terms.put(Topic.COUNT, amount(elements, elementBytes));
    empty = elements * elementBytes == 0;
  }

  /** Adds a count for each rank, all of which every rank must give. */
  public void counts(long[] elements) {
    terms.put(Topic.COUNT, new Term(Hashes.of(elements), Arrays.toString(elements)));
    empty = Arrays.stream(elements).allMatch(count -> count == 0);
  }

  /** Adds a block that is sent to a peer, or else one that is expected from it. */
  public void block(boolean sending, int peer, int edge, long elements, long elementBytes) {
    if (elements * elementBytes > 0) {
      link(sending, peer, edge, amount(elements, elementBytes));
    }
  }

  /** Adds a block that has a type of its own. */
  public void block(boolean sending, int peer, BufferArgument block) {
    if (block.bytes() > 0) {
      Header header = Header.of(Objects.requireNonNull(block.lentData()), communicator.wire());
      String text = "%d of %s (%d bytes)".formatted(block.count(), header.name(), block.bytes());
      link(sending, peer, 0, new Term(Hashes.of(header.signatureKey(), block.bytes()), text));
    }
  }

  /** Adds a group, which each member compares with the next. Other ranks may give another. */
  public void group(int[] members) {
    linkTopic = Topic.GROUP;
    Term group = Term.of(Arrays.toString(members));
    for (int i = 0; i < members.length; i++) {
      if (members[i] == communicator.rank()) {
        link(true, members[(i + 1) % members.length], 0, group);
        link(false, members[Math.floorMod(i - 1, members.length)], 0, group);
      }
    }
  }

  private void link(boolean sending, int peer, int edge, Term term) {
    int rank = communicator.rank();
    if (sending) {
      sent.put(new Link(rank, peer, edge), term);
    } else {
      expected.put(new Link(peer, rank, edge), term);
    }
  }

  /** Overlays may cut the same bytes into other elements, so the bytes decide. */
  private static Term amount(long elements, long elementBytes) {
    long bytes = elements * elementBytes;
    String noun = elements == 1 ? " element (" : " elements (";
    return new Term(bytes, elements + noun + bytes + " bytes)");
  }

  /** Says that this rank has refused its input, and so has nothing to compare. */
  public Note refusing(Throwable reason) {
    refusal = reason.toString();
    return this;
  }

  long key(Topic topic) {
    return terms.getOrDefault(topic, Term.NOTHING).key();
  }

  long keyOfTerms() {
    return Hashes.of(Arrays.stream(Topic.values()).mapToLong(this::key).toArray());
  }

  /** Equal for ranks that say the same of all but their links and their source lines. */
  long key() {
    long key = Hashes.of(keyOfTerms(), refusal == null ? 0 : 1);
    for (Header header : headers) {
      key = Hashes.of(key, header.schemaKey(), header.signatureKey());
    }
    return key;
  }
}
