package dev.mpirecords.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs several classes in one JUnit run, and looks at which processes served them. */
class MpiTestSharingTest {
  /** Names the file where rank 0 notes what it does. It also switches the fixtures on. */
  private static final String DIARY = "mpirecords.test.diary";

  @TempDir Path folder;

  private EngineExecutionResults results;

  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @EnabledIfSystemProperty(named = DIARY, matches = ".+")
  @interface Fixture {}

  private static void note(String event) throws IOException {
    if (Mpi.isRunning() && Mpi.world().rank() == 0) {
      Files.writeString(
          Path.of(System.getProperty(DIARY)),
          ProcessHandle.current().pid() + " " + event + "\n",
          StandardOpenOption.APPEND);
    }
  }

  /** Returns the events, each after the number of its launch. No process may outlive the run. */
  private List<String> run(Map<String, String> configuration, Class<?>... classes)
      throws IOException {
    Path diary = Files.createFile(folder.resolve("diary"));
    List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
    System.setProperty(DIARY, diary.toString());
    try {
      results =
          EngineTestKit.engine("junit-jupiter")
              .configurationParameters(configuration)
              .selectors(
                  Arrays.stream(classes)
                      .map(DiscoverySelectors::selectClass)
                      .toArray(DiscoverySelector[]::new))
              .execute();
    } finally {
      System.clearProperty(DIARY);
    }
    assertThat(ProcessHandle.current().descendants().filter(now -> !before.contains(now)))
        .isEmpty();
    List<String> pids = new ArrayList<>();
    List<String> events = new ArrayList<>();
    for (String line : Files.readAllLines(diary)) {
      String pid = line.substring(0, line.indexOf(' '));
      if (!pids.contains(pid)) {
        pids.add(pid);
      }
      events.add((pids.indexOf(pid) + 1) + line.substring(pid.length()));
    }
    return events;
  }

  private List<String> run(Class<?>... classes) throws IOException {
    return run(Map.of(), classes);
  }

  private List<String> failures() {
    return results
        .allEvents()
        .failed()
        .map(
            event ->
                event.getTestDescriptor().getDisplayName()
                    + event.getRequiredPayload(TestExecutionResult.class).getThrowable())
        .toList();
  }

  @Fixture
  abstract static class Tidy {
    @TempDir static Path shared;

    @BeforeAll
    static void beforeAll() throws IOException {
      note("before");
    }

    @AfterAll
    static void afterAll() throws IOException {
      note("after");
    }

    @MpiTest
    void findsNothingOfAnotherClass(Communicator world) throws IOException {
      Files.createFile(shared.resolve("rank" + world.rank()));
      world.send(MpiType.INT, 1, 1 - world.rank(), 0);
      assertThat(world.receive(MpiType.INT, Communicator.ANY_SOURCE, Communicator.ANY_TAG)).isOne();
      note(getClass().getSimpleName());
    }
  }

  static class First extends Tidy {}

  static class Second extends Tidy {}

  static class Third extends Tidy {}

  @Fixture
  static class Isolated {
    @MpiTest(isolated = true)
    void runs() throws IOException {
      note("Isolated");
    }
  }

  @Test
  @Tag("once")
  void classesShareALaunchUnlessOneAsksForItsOwn() throws IOException {
    assertThat(run(First.class, Isolated.class, Second.class))
        .containsExactly(
            "1 before", "1 First", "1 after", "2 Isolated", "1 before", "1 Second", "1 after");
    assertThat(failures()).isEmpty();
  }

  @Fixture
  static class LeavesAMessage {
    @MpiTest
    void sends(Communicator world) {
      if (world.rank() == 0) {
        world.send(MpiType.INT, 2, 1, 5);
      }
    }
  }

  @Test
  @Tag("per-library")
  void aMessageLeftUnreceivedNeverReachesTheNextClass() throws IOException {
    assertThat(run(First.class, LeavesAMessage.class, Second.class))
        .contains("1 First", "2 Second");
    assertThat(failures()).isEmpty();
  }

  @Fixture
  static class LeavesARequest {
    @MpiTest
    void receives(Communicator world) {
      assertThat(world.receiveAsync(MpiType.INT, 0, Communicator.ANY_TAG)).isNotNull();
    }
  }

  @Fixture
  static class LeavesAThread {
    @MpiTest
    void starts() {
      Thread.ofPlatform().start(new Semaphore(0)::acquireUninterruptibly);
    }
  }

  @Test
  @Tag("once")
  void aRequestFailsOnlyItsOwnClassAndNeitherItNorAThreadMeetsTheNext() throws IOException {
    assertThat(
            run(First.class, LeavesARequest.class, Second.class, LeavesAThread.class, Third.class))
        .contains("1 First", "2 Second", "3 Third");
    assertThat(failures())
        .singleElement()
        .asString()
        .startsWith("MpiTestSharingTest$LeavesARequest")
        .contains("requests pending");
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  interface OneInstance {
    /** Only that lifecycle allows one that is not static. */
    @BeforeAll
    default void setUp() {}
  }

  @Retention(RetentionPolicy.RUNTIME)
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @interface KeepsItsInstance {}

  @Fixture
  abstract static class Counting {
    private int tests;

    @MpiTest(ranks = {1, 1})
    void counts() throws IOException {
      tests++;
      note(getClass().getSimpleName() + " " + tests);
    }
  }

  static class ByInterface extends Counting implements OneInstance {}

  @KeepsItsInstance
  static class ByAnnotation extends Counting {}

  static class ByDefault extends Counting {}

  @TestInstance(TestInstance.Lifecycle.PER_METHOD)
  static class AgainstTheDefault extends Counting {}

  @Test
  @Tag("once")
  void theLifecycleMayComeFromAnInterfaceOrAnotherAnnotation() throws IOException {
    assertThat(run(ByInterface.class, ByAnnotation.class, ByDefault.class))
        .map(event -> event.substring(2))
        .containsExactly(
            "ByInterface 1",
            "ByInterface 2",
            "ByAnnotation 1",
            "ByAnnotation 2",
            "ByDefault 1",
            "ByDefault 1");
  }

  @Test
  @Tag("once")
  void theLifecycleMayComeFromTheConfiguration() throws IOException {
    Map<String, String> perClass =
        Map.of(TestInstance.Lifecycle.DEFAULT_LIFECYCLE_PROPERTY_NAME, "per_class");

    assertThat(run(perClass, ByDefault.class, AgainstTheDefault.class))
        .map(event -> event.substring(2))
        .containsExactly(
            "ByDefault 1", "ByDefault 2", "AgainstTheDefault 1", "AgainstTheDefault 1");
  }

  @Fixture
  static class Outer {
    private static int setUps;

    @BeforeAll
    static void beforeAll() throws IOException {
      setUps++;
      note("set-up " + setUps);
    }

    @Nested
    class One {
      @MpiTest(ranks = 1)
      void runs() {}
    }

    @Nested
    class Another {
      @MpiTest(ranks = 1)
      void runs() {}
    }
  }

  @Test
  @Tag("once")
  void theSetUpOfAnOuterClassNeverRunsTwiceInOneProcess() throws IOException {
    assertThat(run(Outer.class)).containsExactly("1 set-up 1", "2 set-up 1");
  }

  @Fixture
  static class Crowd {
    @MpiTest(ranks = {8, 9})
    void signsIn() throws IOException {
      Path diary = Path.of(System.getProperty(DIARY));
      Files.createFile(diary.resolveSibling(String.valueOf(ProcessHandle.current().pid())));
    }
  }

  @Fixture
  static class Census {
    @Test
    void onlyOneOfTheCrowdsLaunchesIsLeft() {
      Path diary = Path.of(System.getProperty(DIARY));
      assertThat(ProcessHandle.current().descendants())
          .filteredOn(process -> Files.exists(diary.resolveSibling(String.valueOf(process.pid()))))
          .hasSizeBetween(8, 9);
    }
  }

  @Test
  @Tag("once")
  @Tag("slow")
  void atMostSixteenRanksStayIdle() throws IOException {
    run(Crowd.class, Census.class);

    assertThat(failures()).isEmpty();
    assertThat(results.testEvents().succeeded().count()).isEqualTo(3);
  }
}
