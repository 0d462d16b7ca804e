package dev.mpirecords.internal.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work on a received value that must wait: until a cycle is closed, or until all is read. */
final class Completion {
  /** One member's hash may read another set, so a repair can undo an earlier one. */
  private static final int MOST_ROUNDS = 16;

  /**
   * @param wasRight says whether all is well, and otherwise tries to make it so
   * @param problem continues a sentence that starts with the name of the whole value
   */
  private record Repair(BooleanSupplier wasRight, Supplier<String> problem) {}

  private final boolean hasAfterReceive;
  private final List<Repair> repairs = new ArrayList<>();
  private final List<Runnable> atEnd = new ArrayList<>();
  private final List<Repair> afterCallbacks = new ArrayList<>();

  Completion(boolean hasAfterReceive) {
    this.hasAfterReceive = hasAfterReceive;
  }

  void whenCycleCloses(BooleanSupplier wasRight, Supplier<String> problem) {
    repairs.add(new Repair(wasRight, problem));
  }

  int repairsWaiting() {
    return repairs.size();
  }

  void closeCycle() {
    if (!repairs.isEmpty()) {
      settle(repairs);
      repairs.clear();
    }
  }

  void atEnd(Runnable callback) {
    atEnd.add(callback);
  }

  /** Keeps a collection working although {@code @AfterReceive} changes the hashes of members. */
  void keepSearchable(Supplier<? extends @Nullable Object> collection) {
    if (!hasAfterReceive) {
      return;
    }
    Repair repair =
        new Repair(
            () -> Holders.wasSearchable(collection.get()),
            () ->
                "has a set or map that cannot find its members once @AfterReceive has changed them."
                    + " Let hashCode, equals and compareTo read only fields that travel.");
    // Once for the callback of the object that holds it, and once more after all callbacks.
    atEnd.add(() -> settle(List.of(repair)));
    afterCallbacks.add(repair);
  }

  /** Runs the callbacks of the objects that have been read so far. */
  void runCallbacks() {
    atEnd.forEach(Runnable::run);
    atEnd.clear();
  }

  void finish() {
    runCallbacks();
    settle(afterCallbacks);
  }

  private static void settle(List<Repair> repairs) {
    for (int round = 1; ; round++) {
      Repair wrong = null;
      RuntimeException cause = null;
      for (Repair repair : repairs) {
        try {
          if (!repair.wasRight().getAsBoolean() && wrong == null) {
            wrong = repair;
          }
        } catch (FieldError e) {
          throw e;
        } catch (RuntimeException e) {
          if (wrong == null) {
            wrong = repair;
            cause = e;
          }
        }
      }
      if (wrong == null) {
        return;
      }
      if (round == MOST_ROUNDS) {
        throw new FieldError(wrong.problem().get(), cause);
      }
    }
  }
}
