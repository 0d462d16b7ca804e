package dev.mpirecords.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.junit.MpiTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MpiTestLifecycleTest {
  private static final List<String> CALLS = new ArrayList<>();

  private int setUps;

  @BeforeAll
  static void beforeAll() {
    CALLS.add(Mpi.isRunning() ? "all" : "all, outside the ranks");
  }

  @BeforeEach
  void beforeEach(Communicator world) {
    setUps++;
    CALLS.add("before on " + world.size());
  }

  @AfterEach
  void afterEach() {
    CALLS.add("after");
  }

  @MpiTest
  @Order(1)
  void setUpRunsOnTheRanksBeforeTheTest() {
    assertThat(CALLS).containsExactly("all", "before on 2");
  }

  @MpiTest
  @Order(2)
  void theNextTestSharesTheLaunchAndGetsANewInstance() {
    assertThat(CALLS).containsExactly("all", "before on 2", "after", "before on 2");
    assertThat(setUps).isOne();
  }

  @MpiTest
  @Order(3)
  void allRanksShareOneTemporaryFolder(Communicator world, @TempDir Path folder)
      throws IOException {
    Files.createFile(folder.resolve("rank" + world.rank()));
    world.barrier();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("rank0", "rank1");
  }

  @MpiTest(ranks = 3, jvmArgs = "-Dgreeting=say \"a : b\" \\ #1")
  @Order(4)
  void otherOptionsGetALaunchOfTheirOwnAndArriveAsWritten() {
    assertThat(CALLS).containsExactly("all", "before on 3");
    assertThat(System.getProperty("greeting")).isEqualTo("say \"a : b\" \\ #1");
  }

  @Nested
  class Inner {
    @BeforeEach
    void beforeEachInside() {
      CALLS.add("inner");
    }

    @MpiTest(ranks = 1)
    void aNestedTestGetsTheSetUpOfItsEnclosingClassFirst() {
      assertThat(CALLS).containsExactly("all", "before on 1", "inner");
      assertThat(setUps).isOne();
    }
  }
}
