package dev.mpirecords.it.consumer;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each test an empty project of a user who has installed the product. */
@Tag("once")
@ExtendWith(Installation.Resolver.class)
abstract class ConsumerTest {
  Project project;
  Page readme;
  Page manual;

  @BeforeEach
  final void startProject(Installation installation) throws IOException {
    project = installation.newProject();
    readme = installation.readme();
    manual = installation.gettingStarted();
  }
}
