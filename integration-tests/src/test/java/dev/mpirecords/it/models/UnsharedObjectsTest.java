package dev.mpirecords.it.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What happens to a graph whose classes do not ask for sharing. */
@Tag("once")
class UnsharedObjectsTest {
  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent")
  record Mesh(double[] values, List<Patch> patches) {
    static int visits;

    @Override
    public double[] values() {
      visits++;
      return values;
    }
  }

  @MpiSerializable
  record Patch(Mesh mesh) {}

  @Test
  void aBackPointerBesideALargeArrayIsRefusedAtOnceByItsPath() {
    Mesh mesh = new Mesh(new double[1 << 18], new ArrayList<>());
    mesh.patches().add(new Patch(mesh));
    assertThatThrownBy(() -> MpiType.of(Mesh.class).encode(mesh))
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith("Mesh.patches[0].mesh")
        .hasMessageContainingAll("leads back to", "shared = true");
    assertThat(Mesh.visits).isLessThan(8);
  }

  @MpiSerializable
  record Person(@Nullable Person mother, @Nullable Person father) {}

  private static Person pedigree(int generations) {
    Person person = new Person(null, null);
    for (int i = 1; i < generations; i++) {
      person = new Person(person, person);
    }
    return person;
  }

  @Test
  void anObjectThatIsReachedTwiceTravelsTwiceWithNoTable() {
    // The header, and two bytes for each of the 2^20 - 1 copies.
    assertThat(MpiType.of(Person.class).encode(pedigree(20))).hasSize(12 + 2 * ((1 << 20) - 1));
    Person received = Trips.copy(pedigree(2));
    assertThat(received.mother()).isEqualTo(received.father()).isNotSameAs(received.father());
  }

  static final class SendsCopies {
    private SendsCopies() {}

    public static void main(String[] arguments) {
      Mpi.run(
          world -> {
            var _ = world.broadcast(MpiType.of(Person.class), pedigree(14), 0);
          });
    }
  }

  @Test
  void checkedModePointsToSharing() {
    Job job = Job.of(2, Program.java(SendsCopies.class)).environment("MPIRECORDS_CHECKED", "true");
    assertThat(job.run().assertSuccess().output())
        .containsOnlyOnce("mark Person @MpiSerializable(shared = true)");
  }
}
