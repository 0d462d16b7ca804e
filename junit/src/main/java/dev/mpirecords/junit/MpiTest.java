package dev.mpirecords.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test method on real ranks, each in a JVM of its own. The method may take the world as a
 * {@link dev.mpirecords.Communicator}, and a {@code @TempDir} that all ranks share. It passes if it
 * passes on every rank.
 *
 * <p>Methods that have the same rank count and {@link #jvmArgs} share one launch, also from class
 * to class. After a failure, or a class that leaves a message, a request or a thread behind, the
 * next method gets a fresh one. {@code @BeforeEach} and {@code @AfterEach} methods run on the ranks
 * and may take the same parameters. {@code @BeforeAll} and {@code @AfterAll} methods run once on
 * each rank that the class uses, and also in JUnit's own JVM, where {@link
 * dev.mpirecords.Mpi#isRunning} is false.
 *
 * <p>The setting {@code mpirecords.launcher} ({@code MPIRECORDS_LAUNCHER}) names the {@code
 * mpiexec}. The ranks get the environment and every {@code mpirecords.*} system property.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(MpiTestProvider.class)
@SuppressWarnings("exports") // Only JUnit needs the provider, and it gets there by reflection.
public @interface MpiTest {
  /** {@return the world sizes; the method runs once for each} */
  int[] ranks() default 2;

  /** {@return how long the method may run before it fails with every rank's waits and stacks} */
  int timeoutSeconds() default 60;

  /** {@return further options for the ranks' JVMs, which override forwarded properties} */
  String[] jvmArgs() default {};

  /** {@return whether the method needs ranks that serve no other class, before or after} */
  boolean isolated() default false;

  /**
   * {@return whether the ranks run with {@code mpirecords.checked=strict}} Ranks that wait for each
   * other then fail the test within seconds, and so does a message that it leaves unreceived.
   */
  boolean strict() default false;
}
