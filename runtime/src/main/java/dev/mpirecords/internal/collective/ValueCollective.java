package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.codec.Changes;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value form of every collective that moves data. */
@SuppressWarnings("NullAway") // T may be null if its type is nullable.
public abstract class ValueCollective<T, R> extends DataCollective<R> {
  /**
   * A verb's arguments.
   *
   * @param values the one value to send, or one for each peer
   * @param outcome makes the verb's result of the received values, which are null beyond an edge
   */
  record Arguments<T, R>(
      Movement movement,
      Codec<T> type,
      @Nullable List<? extends @Nullable T> values,
      Function<List<T>, R> outcome) {}

  final Framing<T> framing;
  private final Arguments<T, R> arguments;

  ValueCollective(Arguments<T, R> arguments) {
    this.arguments = arguments;
    movement = arguments.movement();
    framing = arguments.type().framing();
  }

  private static <T, R> DataCollective<R> of(
      Movement movement,
      MpiType<T> type,
      @Nullable List<? extends @Nullable T> values,
      Function<List<T>, R> outcome) {
    Arguments<T, R> arguments = new Arguments<>(movement, Codec.of(type), values, outcome);
    return arguments.type().framing().kind() == Framing.Kind.SINGLE
        ? new FixedValueCollective<>(arguments)
        : new CountedValueCollective<>(arguments);
  }

  /** The root receives nothing, and keeps its own value. */
  public static <T> Collective<T> broadcast(MpiType<T> type, @Nullable T value) {
    return of(
        Movement.BROADCAST,
        type,
        Collections.<@Nullable T>singletonList(value),
        got -> got.isEmpty() ? value : got.getFirst());
  }

  public static <T> Collective<T> scatter(MpiType<T> type, @Nullable List<? extends T> values) {
    return of(Movement.SCATTER, type, values, List::getFirst);
  }

  /** A collective whose result has a value from each rank. */
  public static <T> Collective<List<T>> fromRanks(
      Movement movement, MpiType<T> type, List<? extends T> values) {
    return of(movement, type, values, got -> got);
  }

  public static <T> Collective<List<Optional<T>>> fromNeighbors(
      Movement movement, MpiType<T> type, List<? extends T> values, Neighborhood neighbors) {
    return ValueCollective.<T, List<Optional<T>>>of(
            movement, type, values, ValueCollective::optionals)
        .among(neighbors);
  }

  private static <T> List<Optional<T>> optionals(List<T> received) {
    List<Optional<T>> values = new ArrayList<>(received.size());
    for (T value : received) {
      values.add(Optional.ofNullable(value));
    }
    return values;
  }

  /** What this rank sends: nothing, one value, or one for each peer. */
  final List<T> outgoing() {
    List<T> values = new ArrayList<>(sentBlocks());
    if (!sends()) {
      return values;
    }
    List<? extends @Nullable T> given =
        Changes.snapshot(present(arguments.values(), "the list of values"));
    if (given.size() != sentBlocks()) {
      throw refusal(
          "there are %d values for %d %ss. Give exactly one for each.",
          given.size(), peers(true), peerName(true));
    }
    for (T value : given) {
      if (value == null && !arguments.type().isNullable()) {
        throw refusal(
            "%s is null, which cannot be sent. Use type.nullable() on all ranks, or send an empty list.",
            movement.sendsToEach() ? "value " + values.size() + " of the list" : "the value");
      }
      values.add(value);
    }
    return values;
  }

  /** Builds the value of a block that was received. */
  abstract T load(int block);

  @Override
  protected R result() {
    List<T> values = new ArrayList<>(receivedBlocks());
    for (int block = 0; block < receivedBlocks(); block++) {
      values.add(isAbsent(block) ? null : load(block));
    }
    return arguments.outcome().apply(values);
  }

  @Override
  protected final MpiType<T> type() {
    return arguments.type();
  }
}
