package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.ThreadCache;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The state of encoding or decoding one value. Its small parts pass through a window, a byte array,
 * since an access to an array needs one check and an access to a segment several. Structs do not:
 * their generated code runs at half its speed once it has met a segment on the heap.
 */
public abstract class Workspace extends ThreadCache.Entry {
  /** How many variable-size records and classes may lie inside each other. */
  public static final int MAX_DEPTH = 1024;

  /** The window on a message in native memory. A larger part is not copied through it. */
  static final int MESSAGE_WINDOW = 4096;

  static final VarHandle SHORTS = view(short[].class);
  static final VarHandle INTS = view(int[].class);
  static final VarHandle LONGS = view(long[].class);

  /** Added to the depth while objects are watched, so that one test serves both purposes. */
  private static final int WATCHED = 1 << 20;

  private @Nullable Scratch scratch;
  private @Nullable Revisits revisits;
  private int depth;

  private static VarHandle view(Class<?> arrayClass) {
    return MethodHandles.byteArrayViewVarHandle(arrayClass, ByteOrder.nativeOrder());
  }

  /** Native memory for one part, on its way to or from the window. */
  final MemorySegment scratch(long bytes) {
    if (scratch == null) {
      scratch = Scratch.create();
    }
    return scratch.memory(bytes);
  }

  /** Enters a variable-size record or class, which a writer names. */
  final void descend(@Nullable Object written) {
    if (++depth > MAX_DEPTH) {
      descendSlowly(written);
    }
  }

  private void descendSlowly(@Nullable Object written) {
    if (depth % WATCHED > MAX_DEPTH) {
      throw new FieldError(
          "is nested more than "
              + MAX_DEPTH
              + " deep. If the objects form a cycle or a long chain, mark their class"
              + " @MpiSerializable(shared = true).");
    }
    if (revisits != null && written != null && !revisits.visit(written, depth - WATCHED)) {
      revisits = null;
      depth -= WATCHED;
    }
  }

  final void watchIfChecked() {
    if (Revisits.checked) {
      watch().watchThroughout();
    }
  }

  /** A large encoding has grown. A cycle would have made it deep too. */
  final void watchIfDeep(long bytes) {
    if (bytes >= Revisits.LEAST_BYTES && depth >= Revisits.LEAST_DEPTH) {
      watch().watchFor(bytes);
    }
  }

  private Revisits watch() {
    if (revisits == null) {
      revisits = new Revisits();
      depth += WATCHED;
    }
    return revisits;
  }

  final void ascend() {
    depth--;
  }

  void release() {
    if (scratch != null) {
      scratch.close();
    }
    revisits = null;
    depth = 0;
    giveBack();
  }
}
