package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.label;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Collectives and communicators shared with C, which has its own struct and datatype. */
@Tag("per-library")
@Tag("c")
class CRankTest {
  @Test
  void aCRankTakesPartInEveryCollectiveAsRootAndAsAnotherRank() {
    Path partner = NativeCompiler.c(NativeCompiler.resource(getClass(), "partner.c"));
    Path handles = NativeCompiler.sharedLibrary(NativeCompiler.resource(getClass(), "handles.c"));
    Program java =
        Program.java(List.of("-Dmpirecords.wire=datatype"), JavaRank.class, handles.toString());

    Outcome outcome = Job.of(1, Program.executable(partner)).and(3, java).run().assertSuccess();

    assertThat(outcome.lines())
        .containsExactlyInAnyOrder(
            "C was rank 1 of 3, and checked its data", "Java used a communicator from C");
  }

  /** Ranks 1 to 3. Among all four, C is not the root; among the first three, it is. */
  static final class JavaRank {
    private JavaRank() {}

    public static void main(String[] args) {
      Mpi.run(
          world -> {
            assertThat(world.size()).isEqualTo(4);
            assertThat(Mpi.applicationNumber()).isEqualTo(1);
            everything(world);
            int me = world.rank();
            Optional<Communicator> three =
                world.split(me == 3 ? OptionalInt.empty() : OptionalInt.of(0), me == 1 ? 0 : 2);
            three.ifPresent(JavaRank::everything);
            Optional<Communicator> pair = world.create(world.group().include(1, 2));
            if (pair.isPresent()) {
              shareHandles(pair.get(), Path.of(args[0]));
            }
          });
    }

    private static void everything(Communicator ranks) {
      try (CartesianGrid line = ranks.cartesian(new int[1], new boolean[1])) {
        for (Variant<Grain> v :
            List.of(
                Variant.ofGrains(2, false),
                Variant.ofGrains(Grain.MANY, false),
                Variant.ofGrains(Grain.MANY, true))) {
          EqualBlockCases.broadcast(ranks, v);
          EqualBlockCases.gather(ranks, v);
          EqualBlockCases.scatter(ranks, v);
          EqualBlockCases.allGather(ranks, v);
          EqualBlockCases.allToAll(ranks, v);
          EqualBlockCases.gatherInPlace(ranks, v);
          EqualBlockCases.scatterInPlace(ranks, v);
          EqualBlockCases.allGatherInPlace(ranks, v);
          EqualBlockCases.allToAllInPlace(ranks, v);
          CountedBlockCases.gather(ranks, v);
          CountedBlockCases.scatter(ranks, v);
          CountedBlockCases.allGather(ranks, v);
          CountedBlockCases.allToAll(ranks, v);
          CountedBlockCases.gatherInPlace(ranks, v);
          CountedBlockCases.scatterInPlace(ranks, v);
          CountedBlockCases.allGatherInPlace(ranks, v);
          CountedBlockCases.allToAllInPlace(ranks, v);
          neighbors(line, v);
        }
        ValueCases.checkEveryVerb(ranks, GrainMpi.TYPE, (from, to) -> Grain.of(label(from, to, 0)));
      }
    }

    private static void neighbors(CartesianGrid line, Variant<Grain> v) {
      int me = line.communicator().rank();
      Blocks two = Blocks.of(v.count(), v.count());
      MpiBuffer<Grain> each = v.holding(Variant.picture(two, 0, (side, i) -> label(me, side, i)));
      MpiBuffer<Grain> one = each.slice(0, v.count());
      for (int form = 0; form < 4; form++) {
        int[] expected = GridCases.arriving(line, two, form >= 2);
        MpiBuffer<Grain> in = v.roomFor(expected);
        switch (form) {
          case 0 ->
              v.call(
                  () -> line.neighborAllGather(one, in),
                  () -> line.neighborAllGatherAsync(one, in));
          case 1 ->
              v.call(
                  () -> line.neighborAllGather(one, in, two),
                  () -> line.neighborAllGatherAsync(one, in, two));
          case 2 ->
              v.call(
                  () -> line.neighborAllToAll(each, in),
                  () -> line.neighborAllToAllAsync(each, in));
          default ->
              v.call(
                  () -> line.neighborAllToAll(each, two, in, two),
                  () -> line.neighborAllToAllAsync(each, two, in, two));
        }
        v.assertHolds(in, expected);
      }
    }

    private static void shareHandles(Communicator pair, Path library) {
      long made = call(library, "reversed", pair.handle());
      try (Communicator reversed = Communicator.wrap(made)) {
        assertThat(reversed.allGather(MpiType.INT, pair.rank())).containsExactly(1, 0);
      }
      long nothing = call(library, "release", made);
      assertRefused(() -> Communicator.wrap(nothing), "MPI_COMM_NULL");
      long inter = call(library, "intercommunicator", pair.handle());
      assertRefused(() -> Communicator.wrap(inter), "intercommunicator");
      call(library, "release", inter);
      if (pair.rank() == 0) {
        System.out.println("Java used a communicator from C");
      }
    }

    @SuppressWarnings("restricted")
    private static long call(Path library, String function, long handle) {
      MemorySegment address =
          SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(function);
      FunctionDescriptor signature =
          FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG);
      try {
        return (long) Linker.nativeLinker().downcallHandle(address, signature).invokeExact(handle);
      } catch (Throwable impossible) {
        throw new AssertionError(impossible);
      }
    }
  }
}
