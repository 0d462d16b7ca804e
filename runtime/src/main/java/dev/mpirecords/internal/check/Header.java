package dev.mpirecords.internal.check;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.datatype.NativeType;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.datatype.signature.Fingerprint;
import dev.mpirecords.internal.datatype.signature.Signature;
import dev.mpirecords.internal.datatype.signature.Signatures;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** What checked mode sends to describe one type of element. It is made once for each type. */
public final class Header {
  private static final Map<Object, Header> AS_DATATYPES =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final Map<Object, Header> AS_BYTES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Matches no overlay, since encoded bytes mean nothing to one. */
  private static final Signature ENCODED = Signature.atom("a variable-size value", 1);

  /** In place of a key that matches any other. */
  static final long NO_KEY = 0;

  private final Label label;
  private final long schemaKey;
  private final long signatureKey;
  private final MemorySegment bytes;

  private Header(String name, List<String> schema, Signature signature, WireMode wire) {
    label =
        new Label(
            wire == WireMode.BYTES,
            schema.isEmpty() ? "" : Base64.getEncoder().encodeToString(SchemaDiff.digest(schema)),
            signature.fingerprint(),
            name,
            schema,
            true,
            signature);
    bytes = MemorySegment.ofArray(HeaderFormat.write(label));
    schemaKey = schema.isEmpty() ? NO_KEY : Hashes.of(label.digest());
    Fingerprint primitives = label.fingerprint();
    signatureKey = primitives.isEmpty() ? NO_KEY : Hashes.of(primitives.ofRepeats().toString());
  }

  String name() {
    return label.name();
  }

  long schemaKey() {
    return schemaKey;
  }

  /** Equal for types whose repeats are the same primitives. */
  long signatureKey() {
    return signatureKey;
  }

  byte[] toBytes() {
    return bytes.toArray(ValueLayout.JAVA_BYTE);
  }

  /** A list, an array and a buffer of one element type get one header. */
  public static Header of(Codec<?> type, WireMode wire) {
    Framing<?> framing = type.framing();
    if (framing.kind() == Framing.Kind.ENCODED) {
      return madeFor(wire)
          .computeIfAbsent(type, _ -> new Header(type.toString(), type.schema(), ENCODED, wire));
    }
    FixedCodec<?> element = framing.element();
    return madeFor(wire)
        .computeIfAbsent(
            element,
            _ ->
                new Header(
                    element.toString(),
                    element.schema(),
                    Signatures.of(element.shape(), wire == WireMode.BYTES),
                    wire));
  }

  /** Call it inside the gate. */
  public static Header of(MpiData data, WireMode wire) {
    if (data instanceof Buffer<?> buffer) {
      return of(buffer.type(), wire);
    }
    NativeType type = Placement.of(data, wire).type();
    return madeFor(wire)
        .computeIfAbsent(
            type,
            _ -> new Header("the datatype " + type, List.of(), type.form(wire).signature(), wire));
  }

  private static Map<Object, Header> madeFor(WireMode wire) {
    return wire == WireMode.BYTES ? AS_BYTES : AS_DATATYPES;
  }

  public static boolean isOne(byte[] bytes) {
    return HeaderFormat.read(bytes).isPresent();
  }

  public void writeTo(MemorySegment target, long offset) {
    MemorySegment.copy(bytes, 0, target, offset, Checks.HEADER_BYTES);
  }

  /** Explains why a whole message, header first, cannot be received as this type. */
  public Optional<String> mismatch(MemorySegment message) {
    MemorySegment theirs = message.asSlice(0, Math.min(message.byteSize(), Checks.HEADER_BYTES));
    if (theirs.mismatch(bytes) < 0) {
      return Optional.empty();
    }
    Optional<Label> sent = HeaderFormat.read(theirs.toArray(ValueLayout.JAVA_BYTE));
    return sent.isEmpty()
        ? Optional.of("it has no type header. " + SettingHint.REMEDY)
        : sent.get().mismatch("the sender has", label, "the receiver has");
  }
}
