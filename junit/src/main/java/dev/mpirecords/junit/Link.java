package dev.mpirecords.junit;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The control connection between JUnit's JVM and one rank. It stays clear of MPI. */
final class Link {
  enum Kind {
    // To a rank.
    BEGIN_CLASS,
    RUN,
    END_CLASS,
    FIND_ACTIVITY,
    FIND_MESSAGES,
    REST,
    DUMP,
    FINISH,
    // From a rank.
    READY,
    PASSED,
    ABORTED,
    FAILED,
    FOUND,
    STACKS,
    /** Never sent: the other side has gone. */
    CLOSED
  }

  record Note(Kind kind, String text) {}

  private final DataInputStream in;
  private final DataOutputStream out;

  Link(SocketChannel channel) {
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  static UnixDomainSocketAddress addressIn(Path folder) {
    return UnixDomainSocketAddress.of(folder.resolve("control"));
  }

  synchronized void send(Kind kind, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    try {
      out.writeUTF(kind.name());
      out.writeInt(bytes.length);
      out.write(bytes);
      out.flush();
    } catch (IOException gone) {
      // The thread in receive() reports this as CLOSED.
    }
  }

  Note receive() {
    try {
      Kind kind = Kind.valueOf(in.readUTF());
      return new Note(kind, new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
    } catch (IOException gone) {
      return new Note(Kind.CLOSED, "");
    }
  }
}
