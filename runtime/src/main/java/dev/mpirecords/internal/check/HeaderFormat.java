package dev.mpirecords.internal.check;

import dev.mpirecords.internal.datatype.signature.Fingerprint;
import dev.mpirecords.internal.datatype.signature.Signature;
import dev.mpirecords.internal.datatype.signature.SignatureFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A label in {@link Checks#HEADER_BYTES}: a mark with a version, its deflated fields, zeros. */
final class HeaderFormat {
  private static final byte[] MARK = Checks.HEADER_MARK.getBytes(StandardCharsets.US_ASCII);

  /** More than this cannot deflate to a header's size, or would not be worth reading. */
  private static final int MOST_INFLATED = 32 << 10;

  private static final int LONGEST_NAME = 120;

  private HeaderFormat() {}

  /** Leaves out the signature, and then more and more of the schema, until the label fits. */
  static byte[] write(Label label) {
    try {
      int lines = label.schema().size();
      Optional<byte[]> header = attempt(label, lines, true);
      while (header.isEmpty()) {
        header = attempt(label, lines, false);
        lines = lines * 7 / 8;
      }
      return header.get();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Optional<byte[]> attempt(Label label, int lines, boolean withSignature)
      throws IOException {
    Signature signature = withSignature ? label.signature() : null;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(MARK);
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(bytes))) {
      out.writeBoolean(label.bytesMode());
      out.writeUTF(label.digest());
      out.writeUTF(label.fingerprint().value().toString());
      out.writeUTF(label.fingerprint().shift().toString());
      out.writeUTF(label.name().substring(0, Math.min(label.name().length(), LONGEST_NAME)));
      out.writeBoolean(lines == label.schema().size());
      out.writeInt(lines);
      for (String line : label.schema().subList(0, lines)) {
        if (out.size() + 3L * line.length() > MOST_INFLATED) {
          return Optional.empty();
        }
        out.writeUTF(line);
      }
      out.writeBoolean(signature != null);
      if (signature != null && !SignatureFormat.write(signature, out, MOST_INFLATED)) {
        return Optional.empty();
      }
    }
    return bytes.size() > Checks.HEADER_BYTES
        ? Optional.empty()
        : Optional.of(Arrays.copyOf(bytes.toByteArray(), Checks.HEADER_BYTES));
  }

  /** Empty if these bytes are not a header. */
  static Optional<Label> read(byte[] header) {
    if (header.length != Checks.HEADER_BYTES
        || !Arrays.equals(header, 0, MARK.length, MARK, 0, MARK.length)) {
      return Optional.empty();
    }
    ByteArrayInputStream deflated =
        new ByteArrayInputStream(header, MARK.length, header.length - MARK.length);
    try (DataInputStream in = new DataInputStream(new InflaterInputStream(deflated))) {
      boolean bytesMode = in.readBoolean();
      String digest = in.readUTF();
      Fingerprint fingerprint =
          new Fingerprint(new BigInteger(in.readUTF()), new BigInteger(in.readUTF()));
      String name = in.readUTF();
      boolean complete = in.readBoolean();
      List<String> schema = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        schema.add(in.readUTF());
      }
      Signature signature = in.readBoolean() ? SignatureFormat.read(in) : null;
      return Optional.of(
          new Label(bytesMode, digest, fingerprint, name, schema, complete, signature));
    } catch (IOException | NumberFormatException _) {
      return Optional.empty();
    }
  }
}
