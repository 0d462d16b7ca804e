package dev.mpirecords.junit;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.WindowsHost;
import dev.mpirecords.junit.Link.Kind;
import dev.mpirecords.junit.Link.Note;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running launcher: its output, the links to its ranks, and their private folder. */
final class RankProcesses {
  /** A note from a rank, which is -1 for the launcher and for a process that has no rank yet. */
  record Event(int rank, Kind kind, String text) {}

  private static final int KEPT_LINES = 80;

  /** A socket's whole path must fit in about 100 bytes. */
  private static final int LONGEST_TEMP_PATH = 48;

  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private final Deque<String> lastLines = new ArrayDeque<>();
  private final Path folder;
  private final ServerSocketChannel server;
  private final Process launcher;
  private final Thread echo;

  /** Once set, the launcher's complaints are about our doing, and would mislead. */
  private volatile boolean killing;

  RankProcesses(LaunchPlan plan) throws IOException {
    Path temp = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    // Windows has no shorter folder that is sure to exist.
    boolean tooLong = temp.toString().length() > LONGEST_TEMP_PATH && !WindowsHost.IS_THIS;
    folder = Files.createTempDirectory(tooLong ? Path.of("/tmp") : temp, "mpi-test");
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(Link.addressIn(folder), plan.ranks());
      launcher = plan.job(folder).redirectErrorStream(true).start();
    } catch (IOException | RuntimeException failure) {
      removeFolder();
      throw failure;
    }
    echo = Thread.ofPlatform().daemon().name("mpi-test-output").start(this::echoOutput);
    Thread.ofVirtual().start(this::acceptRanks);
  }

  private void echoOutput() {
    try (BufferedReader output = launcher.inputReader()) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (!killing) {
          System.out.println(line);
        }
        synchronized (lastLines) {
          lastLines.add(line);
          if (lastLines.size() > KEPT_LINES) {
            lastLines.remove();
          }
        }
      }
    } catch (IOException closed) {
      // The launcher has ended.
    }
    launcher.onExit().join();
    events.add(new Event(-1, Kind.CLOSED, ""));
  }

  private void acceptRanks() {
    try {
      while (true) {
        SocketChannel channel = server.accept();
        Thread.ofVirtual().start(() -> listen(channel));
      }
    } catch (IOException closed) {
      // The launch has ended.
    }
  }

  private void listen(SocketChannel channel) {
    int rank = -1;
    try (channel) {
      Link link = new Link(channel);
      links.add(link);
      for (Note note = link.receive(); note.kind() != Kind.CLOSED; note = link.receive()) {
        if (note.kind() == Kind.READY) {
          rank = Integer.parseInt(note.text());
        }
        events.add(new Event(rank, note.kind(), note.text()));
      }
    } catch (IOException closed) {
      // Reported below, like any other end.
    }
    events.add(new Event(rank, Kind.CLOSED, ""));
  }

  /** Returns how many ranks were told. */
  int tellAll(Kind kind, String text) {
    List<Link> all = List.copyOf(links);
    all.forEach(link -> link.send(kind, text));
    return all.size();
  }

  /** The next event, or null at the deadline, which is a {@link System#nanoTime}. */
  @Nullable Event next(long deadline) throws InterruptedException {
    return events.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  boolean hasNews() {
    return !events.isEmpty();
  }

  boolean endsWithin(Duration limit) throws InterruptedException {
    return launcher.waitFor(limit);
  }

  int exitCode() {
    return launcher.exitValue();
  }

  /** The end of what an ended job printed. */
  String lastOutput() throws InterruptedException {
    echo.join(1000);
    synchronized (lastLines) {
      return String.join("\n", lastLines);
    }
  }

  void destroy() throws IOException {
    killing = launcher.isAlive();
    Jobs.kill(launcher);
    removeFolder();
  }

  void removeTempDirs() throws IOException {
    removeTree(RankFixture.tempDirsIn(folder));
  }

  private void removeFolder() throws IOException {
    server.close();
    removeTree(folder);
  }

  private static void removeTree(Path top) throws IOException {
    if (!Files.exists(top)) {
      return;
    }
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
