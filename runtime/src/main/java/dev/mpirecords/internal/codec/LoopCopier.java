package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.type.spi.Code;
import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Gives a type its own copy of {@link ElementLoops}, as a hidden class. The JIT compiles a shared
 * loop with a virtual call for each element, but inlines the element's code into a copy. Loops in
 * each generated class would do the same, at a cost in every user's build time.
 */
final class LoopCopier {
  /** The JIT trusts the fields of a record that a static final field holds. */
  record Constants(Code<?> code, long stride, boolean gapFree, ElementHandles handles) {}

  private LoopCopier() {}

  /** Null in the class that was loaded in the ordinary way. */
  static @Nullable Constants constantsOf(MethodHandles.Lookup loops) {
    try {
      return MethodHandles.classData(loops, ConstantDescs.DEFAULT_NAME, Constants.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A class may read its own class data.", e);
    }
  }

  /** With {@code flat}, the copy of a record's loops has the record's fields written into it. */
  @SuppressWarnings("unchecked") // The copy is given the code of E.
  static <E> Loops<E> copy(FixedCodec<E> element, boolean gapFree, boolean flat) {
    Code<E> code = element.code();
    long stride = element.stride(gapFree);
    try (InputStream template = ElementLoops.class.getResourceAsStream("ElementLoops.class")) {
      if (template == null) {
        // A class loader need not serve class files. The shared loops are slower but as right.
        return new ElementLoops<>(code, stride, gapFree);
      }
      ElementHandles handles = flat ? FlatRecord.of(element, gapFree) : null;
      Constants constants =
          new Constants(code, stride, gapFree, handles == null ? ElementHandles.OF_CODE : handles);
      return (Loops<E>)
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(template.readAllBytes(), constants, true)
              .lookupClass()
              .getDeclaredConstructor(Code.class, long.class, boolean.class)
              .newInstance(code, stride, gapFree);
    } catch (IOException | ReflectiveOperationException e) {
      throw new MpiSetupException("The mpi-records jar cannot be read. Install it again.", e);
    }
  }
}
