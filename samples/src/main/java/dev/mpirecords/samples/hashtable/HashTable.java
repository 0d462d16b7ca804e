package dev.mpirecords.samples.hashtable;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.window.Window;
import java.util.Optional;

/** A table of accounts that is spread over all ranks, and that all of them change at once. */
final class HashTable {
  private static final int ACCOUNTS = 100;
  private static final int SLOTS_PER_RANK = 150;

  private final Window<Account> slots;
  private final int size;

  private HashTable(Communicator world) {
    slots = Window.allocate(world, AccountMpi.TYPE, SLOTS_PER_RANK);
    size = world.size() * SLOTS_PER_RANK;
  }

  /** Takes the first slot, from the name's own on, that is free or has that name. */
  private void pay(String name, long cents) {
    for (int probe = 0; probe < size; probe++) {
      int slot = slotOf(name, probe);
      Account before =
          slots.update(
              slot / SLOTS_PER_RANK,
              slot % SLOTS_PER_RANK,
              account ->
                  endsSearch(account, name)
                      ? new Account(name, account.payments() + 1, account.cents() + cents)
                      : account);
      if (endsSearch(before, name)) {
        return;
      }
    }
    throw new IllegalStateException("The table is full.");
  }

  /** A get is not atomic, so nobody may be paying meanwhile. */
  private Optional<Account> find(String name) {
    for (int probe = 0; probe < size; probe++) {
      int slot = slotOf(name, probe);
      Account account = slots.get(slot / SLOTS_PER_RANK, slot % SLOTS_PER_RANK);
      if (endsSearch(account, name)) {
        return account.isFree() ? Optional.empty() : Optional.of(account);
      }
    }
    return Optional.empty();
  }

  private int slotOf(String name, int probe) {
    return Math.floorMod(name.hashCode() * 0x9e3779b9L + probe, size);
  }

  private static boolean endsSearch(Account account, String name) {
    return account.isFree() || account.name().equals(name);
  }

  static void main() {
    Mpi.run(
        world -> {
          HashTable table = new HashTable(world);
          for (int number = 0; number < ACCOUNTS; number++) {
            table.pay("account " + number, number);
          }
          table.slots.synchronize();
          table.check(world.size());
          table.slots.free();
          if (world.rank() == 0) {
            IO.println("Each of " + ACCOUNTS + " accounts has all " + world.size() + " payments");
          }
        });
  }

  private void check(int ranks) {
    for (int number = 0; number < ACCOUNTS; number++) {
      Account expected = new Account("account " + number, ranks, (long) ranks * number);
      Optional<Account> found = find(expected.name());
      if (!found.equals(Optional.of(expected))) {
        throw new IllegalStateException("Expected " + expected + ", but found " + found);
      }
    }
    if (find("nobody").isPresent()) {
      throw new IllegalStateException("The table has an account that nobody paid into.");
    }
  }
}
