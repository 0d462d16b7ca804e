package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiSetupException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Gives a type its own copy of a class of loops, as a hidden class. The JIT compiles a shared loop
 * with a virtual call for each element, but inlines the element's code into a copy. Loops in each
 * generated class would do the same, at a cost in every user's build time.
 *
 * <p>Such a class is made from one record, its plan. A copy also has the plan in a static final
 * field, and there the JIT takes a record's components for constants.
 */
final class LoopCopier {
  /** Copying takes about as long as moving this many elements while still cold. */
  static final int ELEMENTS_BEFORE_COPY = 4096;

  private LoopCopier() {}

  /** Null in the class that was loaded in the ordinary way. */
  static <P extends Record> @Nullable P planOf(MethodHandles.Lookup loops, Class<P> plan) {
    try {
      return MethodHandles.classData(loops, ConstantDescs.DEFAULT_NAME, plan);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A class may read its own class data.", e);
    }
  }

  /** The result has the interface of the template, but not its class. */
  static Object copy(Class<?> template, Record plan) {
    try (InputStream file = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      // A class loader need not serve class files. The shared loops are slower but as right.
      Class<?> loops =
          file == null
              ? template
              : MethodHandles.lookup()
                  .defineHiddenClassWithClassData(file.readAllBytes(), plan, true)
                  .lookupClass();
      return loops.getDeclaredConstructor(plan.getClass()).newInstance(plan);
    } catch (IOException | ReflectiveOperationException e) {
      throw new MpiSetupException("The mpi-records jar cannot be read. Install it again.", e);
    }
  }
}
