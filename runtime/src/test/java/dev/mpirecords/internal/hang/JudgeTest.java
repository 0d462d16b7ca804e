package dev.mpirecords.internal.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.internal.hang.Standstill.Seat;
import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.session.Need.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JudgeTest {
  private static final long WORLD = 1;
  private static final int ANY = -1;

  private static Need receive(int source, int tag) {
    return new Need(Kind.RECEIVE, WORLD, source, tag);
  }

  private static Need send(int destination, int tag) {
    return new Need(Kind.SEND, WORLD, destination, tag);
  }

  private static Need collective(long number) {
    return new Need(Kind.COLLECTIVE, WORLD, 0, number);
  }

  /** The rank waits for the first need, and the others are its pending requests. */
  private static Standstill standing(int rank, int size, long entered, Need... needs) {
    Set<Need> offers = new HashSet<>(List.of(needs));
    offers.removeIf(need -> need.kind() == Kind.COLLECTIVE);
    return new Standstill(
        Set.of(needs[0]), offers, Map.of(WORLD, new Seat(rank, size, entered)), "");
  }

  /** Each rank has the one need, or none if it is null. */
  private static List<Integer> stuck(Need... needs) {
    Map<Integer, Standstill> ranks = new HashMap<>();
    for (int rank = 0; rank < needs.length; rank++) {
      if (needs[rank] != null) {
        long entered = needs[rank].kind() == Kind.COLLECTIVE ? needs[rank].key() : 0;
        ranks.put(rank, standing(rank, needs.length, entered, needs[rank]));
      }
    }
    return new WaitGraph(ranks).stuck();
  }

  @Test
  void aChainThatEndsAtABusyRankIsNotStuck() {
    assertThat(stuck(receive(1, 0), receive(2, 0), send(3, 0), null)).isEmpty();
  }

  @Test
  void theCycleIsListedBeforeThoseWhoWaitForIt() {
    assertThat(stuck(receive(2, 0), null, receive(3, 0), receive(2, 0))).containsExactly(2, 3, 0);
  }

  @Test
  void aSendAndAReceiveThatMatchAreOnlySlow() {
    assertThat(stuck(send(1, 5), receive(0, 5))).isEmpty();
    assertThat(stuck(send(1, 5), receive(ANY, ANY))).isEmpty();
    assertThat(stuck(send(1, 5), receive(0, 6))).containsExactly(0, 1);
  }

  @Test
  void aPendingReceiveMeetsASendThoughItsRankWaitsForSomethingElse() {
    Standstill receiver = standing(1, 2, 0, receive(0, 6), receive(0, 5));

    assertThat(new WaitGraph(Map.of(0, standing(0, 2, 0, send(1, 5)), 1, receiver)).stuck())
        .isEmpty();
  }

  @Test
  void aReceiveFromAnyRankNeedsOneAndACollectiveNeedsAll() {
    assertThat(stuck(receive(ANY, 0), receive(0, 0), null)).isEmpty();
    assertThat(stuck(collective(1), receive(0, 0), null)).containsExactly(0, 1);
  }

  @Test
  void aCollectiveDoesNotWaitForARankThatHasLeftIt() {
    Map<Integer, Standstill> ranks =
        Map.of(0, standing(0, 2, 1, collective(1)), 1, standing(1, 2, 1, receive(0, 0)));

    assertThat(new WaitGraph(ranks).stuck()).isEmpty();
  }

  private static News waitsForTheOther(int rank, long version, int round) {
    Need need = receive(1 - rank, 0);
    WaitReport report =
        new WaitReport(rank, List.of(new WaitReport.Entry("receive", List.of(need))), List.of());
    return new News(rank, version, round, standing(rank, 2, 0, need), report);
  }

  private static Judge suspicious() {
    Judge judge = new Judge();
    judge.hear(waitsForTheOther(0, 1, 0));
    judge.hear(waitsForTheOther(1, 1, 0));
    assertThat(judge.deliberate()).isEmpty();
    judge.hear(waitsForTheOther(0, 1, judge.round()));
    assertThat(judge.deliberate()).isEmpty();
    return judge;
  }

  @Test
  void theVerdictComesWhenAllSuspectsSayThatTheyStillStand() {
    Judge judge = suspicious();
    judge.hear(waitsForTheOther(1, 1, judge.round()));

    assertThat(judge.deliberate().orElseThrow().report())
        .contains("rank 0 waits for rank 1 in receive", "rank 1 waits for rank 0 in receive");
  }

  @Test
  void aSuspectThatHasMovedIsAskedAgainEvenIfItWaitsAlike() {
    Judge judge = suspicious();
    judge.hear(waitsForTheOther(1, 3, judge.round()));

    assertThat(judge.deliberate()).isEmpty();
    assertThat(judge.deliberate()).isEmpty();
    assertThat(judge.round()).isEqualTo(2);
  }
}
