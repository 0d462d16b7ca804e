package dev.mpirecords.junit;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.internal.launch.LoadedMpi;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * Runs the tests of many classes in one job, where JUnit cannot launch ranks or a launch is dear.
 * It takes each {@link MpiTest} that is for this many ranks and has no JVM options of its own. It
 * lives in this package to use {@link RankFixture}.
 */
public final class InOneLaunch {
  private InOneLaunch() {}

  /**
   * Takes a folder that the ranks share, and then classes below {@code dev.mpirecords.it}. A class
   * may be followed by {@code #} and a pattern for the names of its tests.
   */
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          System.out.printf(
              "%d ranks on %s, with the ABI %s of %s%n",
              world.size(),
              System.getProperty("os.arch"),
              LoadedMpi.current().abi(),
              LoadedMpi.current().path());
          for (int i = 1; i < args.length; i++) {
            String[] parts = args[i].split("#", 2);
            Class<?> type = Class.forName("dev.mpirecords.it." + parts[0]);
            run(type, parts.length == 2 ? parts[1] : ".*", world, Path.of(args[0], "class-" + i));
          }
          System.out.println("All passed on rank " + world.rank());
        });
  }

  private static void run(Class<?> type, String names, Communicator world, Path folder) {
    List<Method> tests =
        AnnotationSupport.findAnnotatedMethods(type, MpiTest.class, HierarchyTraversalMode.TOP_DOWN)
            .stream()
            .filter(test -> test.getName().matches(names) && suits(test, world))
            .toList();
    if (tests.isEmpty()) {
      throw new AssertionError(type + " has no such test for " + world.size() + " ranks");
    }
    RankFixture fixture = new RankFixture(new TestClass(List.of(type), 0), world, folder);
    for (Method test : tests) {
      long start = System.nanoTime();
      requireNone(fixture.runTest(RankFixture.idOf(test)), test.getName());
      world.barrier();
      if (world.rank() == 0) {
        System.out.printf("%s in %d ms%n", test.getName(), (System.nanoTime() - start) / 1_000_000);
      }
    }
    requireNone(fixture.tearDown(), type.getName());
  }

  private static boolean suits(Method test, Communicator world) {
    MpiTest needs = AnnotationSupport.findAnnotation(test, MpiTest.class).orElseThrow();
    return needs.jvmArgs().length == 0
        && Arrays.stream(needs.ranks()).anyMatch(ranks -> ranks == world.size());
  }

  private static void requireNone(List<Throwable> failures, String name) {
    if (!failures.isEmpty()) {
      throw new AssertionError(name + " failed", failures.getFirst());
    }
  }
}
