package dev.mpirecords.internal.ffi.platform;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that the stack has room for MPI and a callback. An overflow on entering an upcall ends
 * the JVM, so it must happen earlier, where it can be thrown.
 *
 * <p>Java cannot ask how much stack is left, and recursing that far takes microseconds. So this
 * calls a generated method with thousands of local variables. Compiled, it merely touches each page
 * that the interpreter would need for them.
 */
public final class StackRoom {
  private static final int BYTES = 64 << 10;
  private static final int SPARE_FRAMES = 512;

  /** Inlined into itself, the method would lose its only call, and with that its frame. */
  private static final int TOO_LONG_TO_INLINE = 400;

  private static final AtomicInteger CALLBACKS = new AtomicInteger();

  /** Always 0, which the compiler cannot know. So it keeps the recursion, and the frame. */
  private static volatile int depth;

  /** Not made by the class's initializer, which could not be tried again after an overflow. */
  private static volatile @Nullable IntConsumer largeFrame;

  private StackRoom() {}

  /** Counts the ops that MPI may call. */
  public static void expectCallbacks(int more) {
    CALLBACKS.addAndGet(more);
  }

  /** Any MPI call on any thread may run the op of a reduction that is under way. */
  public static void requireIfExpected() {
    if (CALLBACKS.get() > 0) {
      require();
    }
  }

  /** Throws {@link StackOverflowError} if there is no room. */
  public static void require() {
    IntConsumer frame = largeFrame;
    if (frame == null) {
      frame = generate();
      largeFrame = frame;
    }
    frame.accept(depth);
  }

  /** Also leaves room for the Java frames of a series of calls that must not stop halfway. */
  public static void requireForSeveralCalls() {
    requireBelow(SPARE_FRAMES);
  }

  private static void requireBelow(int frames) {
    if (frames == 0) {
      require();
    } else {
      requireBelow(frames - 1);
    }
  }

  private static IntConsumer generate() {
    ClassDesc name = ClassDesc.of(StackRoom.class.getName().concat("Frame"));
    MethodTypeDesc takesInt = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_int);
    byte[] bytes =
        ClassFile.of()
            .build(
                name,
                type ->
                    type.withInterfaceSymbols(ClassDesc.of(IntConsumer.class.getName()))
                        .withMethodBody(
                            ConstantDescs.INIT_NAME,
                            ConstantDescs.MTD_void,
                            0,
                            StackRoom::construct)
                        .withMethodBody(
                            "accept",
                            takesInt,
                            ClassFile.ACC_PUBLIC,
                            code -> recurse(code, name, takesInt)));
    try {
      Class<?> generated = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return generated.asSubclass(IntConsumer.class).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("StackRoom cannot make its method", impossible);
    }
  }

  private static void construct(CodeBuilder code) {
    code.aload(0)
        .invokespecial(ConstantDescs.CD_Object, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
        .return_();
  }

  /** Writes {@code if (depth != 0) accept(last = 0);}, where {@code last} is the last local. */
  private static void recurse(CodeBuilder code, ClassDesc owner, MethodTypeDesc type) {
    int last = BYTES / Long.BYTES;
    Label end = code.newLabel();
    code.iload(1).ifeq(end);
    for (int i = 0; i < TOO_LONG_TO_INLINE; i++) {
      code.nop();
    }
    code.iconst_0().istore(last).aload(0).iload(last).invokevirtual(owner, "accept", type);
    code.labelBinding(end).return_();
  }
}
