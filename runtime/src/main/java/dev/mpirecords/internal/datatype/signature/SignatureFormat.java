package dev.mpirecords.internal.datatype.signature;

import java.io.DataInput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes a signature with its names, so that another rank can say where the two differ. */
public final class SignatureFormat {
  private static final int ATOM = 0;
  private static final int REPEAT = 1;
  private static final int GROUP = 2;

  private SignatureFormat() {}

  /** Gives up, and returns false, once the stream holds more than {@code limit} bytes. */
  public static boolean write(Signature signature, DataOutputStream out, int limit)
      throws IOException {
    switch (signature) {
      case Signature.Atom atom -> {
        out.writeByte(ATOM);
        out.writeUTF(atom.name);
        out.writeLong(atom.size());
      }
      case Signature.Repeat repeat -> {
        out.writeByte(REPEAT);
        out.writeLong(repeat.count);
        return write(repeat.each, out, limit);
      }
      case Signature.Group group -> {
        out.writeByte(GROUP);
        out.writeUTF(group.name);
        out.writeInt(group.fields.size());
        for (Signature.Field field : group.fields) {
          out.writeUTF(field.name());
          if (!write(field.signature(), out, limit)) {
            return false;
          }
        }
      }
    }
    return out.size() <= limit;
  }

  public static Signature read(DataInput in) throws IOException {
    int kind = in.readByte();
    if (kind == REPEAT) {
      long count = in.readLong();
      return read(in).repeated(count);
    }
    String name = in.readUTF();
    if (kind == ATOM) {
      return Signature.atom(name, in.readLong());
    }
    List<Signature.Field> fields = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      fields.add(new Signature.Field(in.readUTF(), read(in)));
    }
    return Signature.group(name, fields);
  }
}
