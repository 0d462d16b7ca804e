package dev.mpirecords;

import dev.mpirecords.error.MpiUsageException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of the job's processes, from which {@link Communicator#create} makes a
 * communicator. The operations are MPI's (MPI 5.0, section 7.3). A group is an immutable value with
 * nothing to close; two are equal if they have the same members in the same order.
 */
public final class Group {
  private final List<Integer> worldRanks;
  private final int caller;

  Group(List<Integer> worldRanks, int caller) {
    this.worldRanks = List.copyOf(worldRanks);
    this.caller = caller;
  }

  /** {@return the number of members} */
  public int size() {
    return worldRanks.size();
  }

  /** {@return the caller's rank in this group, if it is a member} */
  public OptionalInt rank() {
    return rankOf(caller);
  }

  /** {@return each member's rank in the world, in this group's order} */
  public List<Integer> worldRanks() {
    return worldRanks;
  }

  /**
   * Finds a member of this group in another.
   *
   * @param rank a rank in this group
   * @param other the group to look in
   * @return its rank there, if it is a member
   */
  public OptionalInt translate(int rank, Group other) {
    return other.rankOf(member(rank));
  }

  /**
   * Picks members.
   *
   * @param ranks different ranks in this group
   * @return a group of those, in the order given
   */
  public Group include(int... ranks) {
    Set<Integer> members = new LinkedHashSet<>();
    for (int rank : ranks) {
      if (!members.add(member(rank))) {
        throw new MpiUsageException("Rank " + rank + " is named twice. Name each rank once.");
      }
    }
    return with(members);
  }

  /**
   * Leaves members out.
   *
   * @param ranks different ranks in this group
   * @return a group of the others, in this group's order
   */
  public Group exclude(int... ranks) {
    return difference(include(ranks));
  }

  /**
   * {@return this group's members, followed by those that only the other has}
   *
   * @param other any group
   */
  public Group union(Group other) {
    Set<Integer> members = new LinkedHashSet<>(worldRanks);
    members.addAll(other.worldRanks);
    return with(members);
  }

  /**
   * {@return the members of both groups, in this group's order}
   *
   * @param other any group
   */
  public Group intersection(Group other) {
    return difference(difference(other));
  }

  /**
   * {@return the members that the other group lacks, in this group's order}
   *
   * @param other any group
   */
  public Group difference(Group other) {
    Set<Integer> members = new LinkedHashSet<>(worldRanks);
    other.worldRanks.forEach(members::remove);
    return with(members);
  }

  private Group with(Set<Integer> members) {
    return new Group(new ArrayList<>(members), caller);
  }

  private OptionalInt rankOf(int worldRank) {
    int rank = worldRanks.indexOf(worldRank);
    return rank < 0 ? OptionalInt.empty() : OptionalInt.of(rank);
  }

  private int member(int rank) {
    if (rank < 0 || rank >= size()) {
      throw new MpiUsageException(
          "A group of %d has no rank %d. Ranks count from 0 within the group, not in the world."
              .formatted(size(), rank));
    }
    return worldRanks.get(rank);
  }

  @Override
  @SuppressWarnings("exports")
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group && worldRanks.equals(group.worldRanks);
  }

  @Override
  public int hashCode() {
    return worldRanks.hashCode();
  }

  @Override
  public String toString() {
    return "group of world ranks " + worldRanks;
  }
}
