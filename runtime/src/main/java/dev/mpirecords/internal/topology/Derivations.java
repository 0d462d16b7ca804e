package dev.mpirecords.internal.topology;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.check.Topic;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.GroupCalls;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.quirk.NeighborMessages;
import dev.mpirecords.internal.session.CommunicatorState;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways to make a communicator from another. Each is collective over the parent. */
public final class Derivations {
  /** A grid's communicator and its shape. */
  public record Grid(CommunicatorState communicator, GridShape shape) {}

  private Derivations() {}

  public static CommunicatorState duplicate(CommunicatorState parent) {
    return derive(
            parent, "duplicate", () -> handle -> Optional.of(CommunicatorCalls.duplicate(handle)))
        .orElseThrow();
  }

  public static CommunicatorState duplicate(CommunicatorState parent, @Nullable WireMode mode) {
    return new DuplicationInMode(mode).run(parent, "duplicate");
  }

  public static Optional<CommunicatorState> split(
      CommunicatorState parent, OptionalInt color, int key) {
    return derive(
        parent,
        "split",
        () -> {
          if (color.orElse(0) < 0) {
            throw new MpiUsageException(
                "The color is %d, but split takes 0 or more. To opt out, pass OptionalInt.empty()."
                    .formatted(color.orElse(0)));
          }
          return handle -> CommunicatorCalls.split(handle, color, key);
        });
  }

  public static CommunicatorState splitBySharedMemory(CommunicatorState parent) {
    return derive(parent, "splitBySharedMemory", () -> CommunicatorCalls::splitBySharedMemory)
        .orElseThrow();
  }

  public static Optional<CommunicatorState> create(
      CommunicatorState parent, List<Integer> worldRanks) {
    int[][] group = new int[1][];
    return derive(
        parent,
        "create",
        () -> {
          int[] members = worldRanks.stream().mapToInt(Integer::intValue).toArray();
          int[] ranks =
              GroupCalls.translate(Predefined.COMM_WORLD.handle(), members, parent.handle());
          for (int i = 0; i < ranks.length; i++) {
            if (ranks[i] < 0) {
              throw new MpiUsageException(
                  "The group has world rank %d, which is not in this communicator. Call create on one that has all members."
                      .formatted(members[i]));
            }
          }
          group[0] = ranks;
          return handle -> GroupCalls.create(handle, ranks);
        },
        note -> note.group(group[0]));
  }

  /** Each member's rank in the world. This does not communicate. */
  public static List<Integer> worldRanks(CommunicatorState communicator) {
    communicator.enter("group");
    try {
      int[] ranks =
          GroupCalls.translate(
              communicator.handle(),
              IntStream.range(0, communicator.size()).toArray(),
              Predefined.COMM_WORLD.handle());
      if (Arrays.stream(ranks).anyMatch(rank -> rank < 0)) {
        throw new MpiUsageException(
            "This communicator has processes of another job, which a Group cannot hold. Use split.");
      }
      return Arrays.stream(ranks).boxed().toList();
    } finally {
      communicator.exit();
    }
  }

  public static Grid cartesian(CommunicatorState parent, int[] dimensions, boolean[] periodic) {
    GridShape[] shape = new GridShape[1];
    Optional<CommunicatorState> made =
        derive(
            parent,
            "cartesian",
            () -> {
              shape[0] =
                  GridShape.of(
                      parent.size(),
                      dimensions,
                      periodic,
                      given -> CommunicatorCalls.balance(parent.size(), given));
              return handle ->
                  NeighborMessages.equip(
                      CommunicatorCalls.cartesian(
                          handle, shape[0].dimensions(), shape[0].periodic()));
            },
            note ->
                note.agree(
                    Topic.ARGUMENTS,
                    "dimensions %s and periodic %s"
                        .formatted(
                            Arrays.toString(shape[0].dimensions()),
                            Arrays.toString(shape[0].periodic()))));
    return new Grid(made.orElseThrow(), shape[0]);
  }

  public static Grid subgrid(CommunicatorState parent, GridShape whole, boolean[] kept) {
    GridShape[] shape = new GridShape[1];
    Optional<CommunicatorState> made =
        derive(
            parent,
            "subgrid",
            () -> {
              shape[0] = whole.keeping(kept);
              return handle -> NeighborMessages.equip(CommunicatorCalls.subgrid(handle, kept));
            },
            note -> note.agree(Topic.ARGUMENTS, Arrays.toString(kept)));
    return new Grid(made.orElseThrow(), shape[0]);
  }

  public static CommunicatorState graph(CommunicatorState parent, Neighborhood edges) {
    return derive(parent, "graph", () -> handle -> NeighborMessages.graph(handle, edges))
        .orElseThrow();
  }

  private static Optional<CommunicatorState> derive(
      CommunicatorState parent, String verb, Supplier<LongFunction<Optional<OwnedHandle>>> check) {
    return derive(parent, verb, check, _ -> {});
  }

  private static Optional<CommunicatorState> derive(
      CommunicatorState parent,
      String verb,
      Supplier<LongFunction<Optional<OwnedHandle>>> check,
      Consumer<Note> arguments) {
    return new Derivation(check, arguments).run(parent, verb);
  }
}
