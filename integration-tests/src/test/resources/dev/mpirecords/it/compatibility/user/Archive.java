package user;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes each specimen to a file of a folder, or checks those files, and prints their names. */
final class Archive {
  static void main(String[] args) throws IOException {
    for (Specimen<?> specimen : Specimen.all()) {
      handle(specimen, args[0], Path.of(args[1], specimen.name()));
      IO.println(specimen.name());
    }
  }

  private static <T> void handle(Specimen<T> specimen, String verb, Path file) throws IOException {
    byte[] encoded = specimen.type().encode(specimen.value());
    if (verb.equals("write")) {
      Files.write(file, encoded);
    }
    byte[] kept = Files.readAllBytes(file);
    T decoded = specimen.type().decode(kept);
    specimen.assertIs(decoded);
    // Comparing values overlooks the order of a set and the last bits of a double.
    assertThat(specimen.type().encode(decoded)).as(specimen.name()).isEqualTo(kept);
    assertThat(encoded).as(specimen.name()).isEqualTo(kept);
  }
}
