package dev.mpirecords.internal.codec;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.JdkValues;
import dev.mpirecords.internal.layout.Struct;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds a class's type. A generated class registers itself, so no module has to be opened. */
public final class Registry {
  private static final ClassValue<Known> KNOWN =
      new ClassValue<>() {
        @Override
        protected Known computeValue(Class<?> javaClass) {
          return new Known();
        }
      };

  /** What has been found out about one class. */
  private static final class Known {
    volatile @Nullable Codec<?> type;
    volatile @Nullable Codec<?> shorthand;

    synchronized Codec<?> keepFirst(Codec<?> candidate) {
      Codec<?> first = type;
      if (first == null) {
        first = candidate;
        type = first;
      }
      return first;
    }
  }

  private Registry() {}

  /** Gives the class this type unless it has one, and returns the one that it then has. */
  @SuppressWarnings("unchecked") // Each class is paired with its own codec.
  public static <T> Codec<T> register(Class<?> javaClass, Codec<T> codec) {
    return (Codec<T>) KNOWN.get(javaClass).keepFirst(codec);
  }

  public static <T> Codec<T> typeOf(Class<T> javaClass) {
    Codec<T> type = find(javaClass);
    if (type == null) {
      throw noType(javaClass);
    }
    return type;
  }

  @SuppressWarnings("unchecked") // Each class is paired with its own codec.
  public static <T> @Nullable Codec<T> find(Class<T> javaClass) {
    Known known = KNOWN.get(Objects.requireNonNull(javaClass, "javaClass"));
    Codec<?> type = known.type;
    if (type == null) {
      type = discover(javaClass, known);
    }
    return (Codec<T>) type;
  }

  private static @Nullable Codec<?> discover(Class<?> javaClass, Known known) {
    Codec<?> type = builtIn(javaClass);
    if (type != null) {
      return known.keepFirst(type);
    }
    if (javaClass.isArray()) {
      Codec<?> element = find(javaClass.componentType());
      return element == null ? null : known.keepFirst(arrayOf(element, javaClass));
    }
    initializeGenerated(javaClass);
    if (known.type == null && javaClass.isEnum()) {
      return known.keepFirst(EnumCodec.of(javaClass, MethodHandles.lookup()));
    }
    return known.type;
  }

  private static Codec<?> arrayOf(Codec<?> element, Class<?> arrayClass) {
    return arrayClass.componentType().isPrimitive()
        ? Containers.primitiveArray((ScalarCodec<?>) element, Containers.ANY_LENGTH)
        : Codec.of(element.array());
  }

  private static @Nullable Codec<?> builtIn(Class<?> javaClass) {
    return switch (javaClass.getName()) {
      case "boolean", "java.lang.Boolean" -> PrimitiveCodecs.BOOLEAN;
      case "byte", "java.lang.Byte" -> PrimitiveCodecs.BYTE;
      case "short", "java.lang.Short" -> PrimitiveCodecs.SHORT;
      case "char", "java.lang.Character" -> PrimitiveCodecs.CHAR;
      case "int", "java.lang.Integer" -> PrimitiveCodecs.INT;
      case "long", "java.lang.Long" -> PrimitiveCodecs.LONG;
      case "float", "java.lang.Float" -> PrimitiveCodecs.FLOAT;
      case "double", "java.lang.Double" -> PrimitiveCodecs.DOUBLE;
      case "java.lang.String" -> StringCodec.INSTANCE;
      default -> builtInClass(javaClass);
    };
  }

  /** A user's own class loads none of the codecs of the JDK's classes. */
  private static @Nullable Codec<?> builtInClass(Class<?> javaClass) {
    Codec<?> type = TwoPartCodec.find(javaClass);
    String name = javaClass.getName();
    if (type != null || !(name.startsWith("java.") || name.startsWith("dev.mpirecords.error."))) {
      return type;
    }
    Struct struct = JdkValues.structOf(name);
    if (struct != null) {
      return JdkStructCodec.of(struct);
    }
    return JdkValues.isVariableSize(name) ? JdkValueCodec.of(javaClass) : null;
  }

  private static void initializeGenerated(Class<?> javaClass) {
    try {
      Class.forName(generatedName(javaClass), true, javaClass.getClassLoader());
    } catch (ClassNotFoundException _) {
      // The class has no generated type, which the caller finds out.
    }
  }

  private static String generatedName(Class<?> javaClass) {
    return flatName(javaClass).concat("Mpi");
  }

  private static String flatName(Class<?> javaClass) {
    Class<?> outer = javaClass.getDeclaringClass();
    return outer == null
        ? javaClass.getName()
        : String.join("_", flatName(outer), javaClass.getSimpleName());
  }

  public static boolean isFromJdk(Class<?> javaClass) {
    String module = String.valueOf(javaClass.getModule().getName());
    return module.startsWith("java.") || module.startsWith("jdk.");
  }

  private static MpiException noType(Class<?> javaClass) {
    if (javaClass.isArray()) {
      return noType(javaClass.componentType());
    }
    String name = javaClass.getName();
    if (!javaClass.isAnnotationPresent(MpiSerializable.class)) {
      List<Class<?>> parents = sealedParents(javaClass);
      return new MpiUsageException(
          name
              + " has no MPI type. "
              + (parents.isEmpty()
                  ? remedyFor(javaClass)
                  : "It travels as a case of "
                      + parents.getFirst().getSimpleName()
                      + "; use the type of that."));
    }
    if (isCompiledOnTheFly(javaClass)) {
      return new MpiSetupException(
          name
              + " is marked @MpiSerializable, but neither java with a source file nor jshell runs"
              + " the annotation processor. Start the file with: mpi-records run -n 2 "
              + System.getProperty("jdk.launcher.sourcefile", "Program.java"));
    }
    if (javaClass.getCanonicalName() == null) {
      return new MpiUsageException(
          name
              + " is declared inside a method or an initializer, where no annotation processor sees it. Make it a member of a class, or give it a file of its own.");
    }
    if (javaClass.getTypeParameters().length > 0) {
      return new MpiUsageException(
          name
              + " is generic, so its class does not tell its MPI type. Use "
              + generatedName(javaClass)
              + ".type(...) with the types of its arguments.");
    }
    return new MpiSetupException(
        name
            + " is marked @MpiSerializable, but its generated class "
            + generatedName(javaClass)
            + " is missing. Since JDK 23, javac runs no annotation processor unless asked: put"
            + " mpi-records-processor on the processor path (annotationProcessorPaths in Maven,"
            + " annotationProcessor in Gradle, --processor-path for javac) and rebuild. A tool"
            + " that shrinks jars must keep the generated classes.");
  }

  private static boolean isCompiledOnTheFly(Class<?> javaClass) {
    ClassLoader loader = javaClass.getClassLoader();
    return loader != null
        && List.of("jdk.compiler", "jdk.jshell")
            .contains(String.valueOf(loader.getClass().getModule().getName()));
  }

  private static String remedyFor(Class<?> javaClass) {
    if (Collection.class.isAssignableFrom(javaClass) || Map.class.isAssignableFrom(javaClass)) {
      return "Build its type from that of its members, with list(), set(), MpiType.collectionOf or"
          + " MpiType.mapOf.";
    }
    if (Throwable.class.isAssignableFrom(javaClass)) {
      return "Use MpiType.THROWABLE.";
    }
    String module = String.valueOf(javaClass.getModule().getName());
    return module.startsWith("java.") || module.startsWith("jdk.")
        ? "Make one from another type, with map(to, from)."
        : "Mark it @MpiSerializable, or make a type from another with map(to, from).";
  }

  /** The type under which the {@code send(Record)} shorthand sends this value. */
  @SuppressWarnings("unchecked") // It is only given this value.
  public static Codec<Record> typeOfRecord(Record value) {
    Known known = KNOWN.get(Objects.requireNonNull(value, "value").getClass());
    Codec<?> type = known.shorthand;
    if (type == null) {
      type = onlyType(value.getClass());
      known.shorthand = type;
    }
    return (Codec<Record>) type;
  }

  private static Codec<?> onlyType(Class<?> record) {
    List<Class<?>> candidates = sealedParents(record);
    if (candidates.isEmpty() || record.isAnnotationPresent(MpiSerializable.class)) {
      candidates.add(record);
    }
    if (candidates.size() == 1) {
      return typeOf(candidates.getFirst());
    }
    StringJoiner calls = new StringJoiner(" or ");
    for (Class<?> candidate : candidates) {
      String generated = generatedName(candidate);
      calls.add(
          "send("
              + generated.substring(generated.lastIndexOf('.') + 1)
              + (candidate.getTypeParameters().length > 0 ? ".type(...)" : ".TYPE")
              + ", value, destination, tag)");
    }
    throw new MpiUsageException(
        record.getSimpleName()
            + " is a case of the sealed "
            + candidates.getFirst().getSimpleName()
            + " and also has another MPI type, so send cannot tell which the receiver expects."
            + " Write "
            + calls
            + ".");
  }

  /** The annotated sealed interfaces of which this class is a case. */
  private static List<Class<?>> sealedParents(Class<?> javaClass) {
    Set<Class<?>> parents = new LinkedHashSet<>();
    for (Class<?> parent : javaClass.getInterfaces()) {
      if (parent.isSealed()) {
        if (parent.isAnnotationPresent(MpiSerializable.class)) {
          parents.add(parent);
        }
        parents.addAll(sealedParents(parent));
      }
    }
    return new ArrayList<>(parents);
  }
}
