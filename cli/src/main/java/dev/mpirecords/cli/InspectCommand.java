package dev.mpirecords.cli;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.file.format.Archive;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Checksum;
import dev.mpirecords.internal.file.format.Dtype;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.Places;
import dev.mpirecords.internal.file.format.Stretch;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code mpi-records inspect}. */
@Command(
    name = "inspect",
    description =
        "Lists the entries, shapes and fields of a checkpoint or .npy file, and checks it.")
final class InspectCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "An .npz or .npy file.")
  private Path path = Path.of("");

  private record Mapped(MemorySegment memory) implements ByteSource {
    @Override
    public long size() {
      return memory.byteSize();
    }

    @Override
    public void read(long offset, MemorySegment target) {
      target.copyFrom(memory.asSlice(offset, target.byteSize()));
    }
  }

  @Override
  public Integer call() throws IOException {
    try {
      Places.requireReadable(path);
      try (Arena arena = Arena.ofConfined();
          FileChannel channel = FileChannel.open(path)) {
        ByteSource file =
            new Mapped(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena));
        if (ArrayHeader.begins(file)) {
          describe("array", ArrayHeader.read(file));
          IO.println("The file is complete. An .npy file has no checksum.");
        } else {
          inspectArchive(file);
        }
      }
    } catch (MpiFileException e) {
      throw new MpiFileException("Cannot read " + path + ": " + e.getMessage(), e);
    }
    return 0;
  }

  private static void inspectArchive(ByteSource file) {
    Archive archive = new Archive(file);
    int bad = 0;
    for (String name : archive.names()) {
      try {
        inspectEntry(file, archive, name);
      } catch (MpiFileException e) {
        IO.println(printable(name) + ": BAD: " + printable(String.valueOf(e.getMessage())));
        bad++;
      }
    }
    int count = archive.names().size();
    if (bad > 0) {
      throw new MpiFileException(bad + " of its " + count + " entries cannot be read.");
    }
    IO.println(count + (count == 1 ? " entry" : " entries") + ". All checksums are right.");
  }

  private static void inspectEntry(ByteSource file, Archive archive, String name) {
    EntryNote note = archive.entry(name).note();
    ArrayHeader header = check(file, archive.entry(name));
    String contents =
        switch (note.form()) {
          case ENCODED_VALUE -> "one value";
          case ENCODED_LIST ->
              "a list of " + (check(file, archive.entry(name + Archive.OFFSETS)).items() - 1);
          default -> null;
        };
    if (contents == null) {
      describe(name, header);
    } else {
      IO.println(
          "%s: %s, encoded in %s bytes".formatted(printable(name), contents, header.items()));
      note.schema().forEach(line -> IO.println("  " + printable(line)));
    }
  }

  private static ArrayHeader check(ByteSource file, Archive.Entry entry) {
    try (Arena arena = Arena.ofConfined()) {
      ByteSource member = entry.member().open(file, entry.dataOffset(), arena);
      Stretch all = new Stretch(member, 0, true, arena);
      all.skip(member.size());
      Checksum.require(entry.member().crc(), all.share());
      return ArrayHeader.readMember(member);
    }
  }

  private static void describe(String name, ArrayHeader header) {
    IO.println(
        "%s: shape %s%s, %s"
            .formatted(
                printable(name),
                header.shapeText(),
                header.fortranOrder() ? " in Fortran order" : "",
                nameOf(header.type())));
    listFields(header.type(), "  ");
  }

  private static void listFields(Dtype type, String indent) {
    if (type instanceof Dtype.Structured record) {
      for (Dtype.Field field : record.fields()) {
        String shape = field.shape().isEmpty() ? "" : field.shapeText() + " of ";
        IO.println(indent + printable(field.name()) + ": " + shape + nameOf(field.type()));
        listFields(field.type(), indent + "  ");
      }
    }
  }

  private static String nameOf(Dtype type) {
    return type instanceof Dtype.Scalar scalar
        ? scalar + (scalar.swapped() ? ", byte-swapped" : "")
        : "record of " + type.size() + " bytes";
  }

  /** A file's text must not steer the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
