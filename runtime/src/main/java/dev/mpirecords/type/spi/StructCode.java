package dev.mpirecords.type.spi;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.BrokenCodec;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Difference;
import dev.mpirecords.internal.codec.Field;
import dev.mpirecords.internal.codec.FieldError;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.Input;
import dev.mpirecords.internal.codec.Output;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.internal.codec.Require;
import dev.mpirecords.internal.codec.SealedCodec;
import dev.mpirecords.internal.codec.SharedCodec;
import dev.mpirecords.internal.codec.StructCodec;
import dev.mpirecords.internal.codec.Unfinished;
import dev.mpirecords.internal.codec.VariableStructCodec;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.MpiType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of the code that is generated for a record, class or sealed interface.
 *
 * @param <T> the Java type
 */
@SuppressWarnings("exports")
public abstract class StructCode<T> extends Code<T> {
  /** The newest version of this package. Code that was generated for an older one keeps working. */
  public static final int VERSION = 2;

  /** Far more containers and annotations than anybody writes in one list of type arguments. */
  private static final int MOST_LAYERS = 128;

  private final int version;
  private final Class<?> javaClass;
  private final boolean packed;
  private long[] ownOffsets = {};
  private long[] gapFreeOffsets = {};
  private long size;
  private boolean plainRecord;

  /** Takes the version of this package that the subclass was generated for. */
  protected StructCode(int version, Class<?> javaClass, boolean packed) {
    this.version = version;
    this.javaClass = javaClass;
    this.packed = packed;
  }

  /** Names the members. This is called before any value is read or written. */
  protected abstract void describe(Members members);

  /** {@return whether {@link #fill} changes its target} */
  protected boolean isMutable() {
    return false;
  }

  /** {@return whether a target of {@link #fill} may be a singleton, which must not change} */
  protected boolean hasReadResolve() {
    return false;
  }

  /** {@return whether {@link #makeEmpty} and {@link #readInto} work} */
  protected boolean canMakeEmpty() {
    return false;
  }

  /** {@return a shared object that others can refer to before its fields are read} */
  protected T makeEmpty() {
    throw new UnsupportedOperationException();
  }

  /** Reads the fields of such an object, and returns it or what {@code readResolve} gives. */
  protected T readInto(T value, Decoder decoder) {
    throw new UnsupportedOperationException();
  }

  /** {@return whether {@link #afterReceive} does anything} */
  protected boolean hasAfterReceive() {
    return false;
  }

  /** Calls the methods that are marked {@code @AfterReceive}. */
  protected void afterReceive(T value) throws Throwable {}

  /** Makes a fixed-size type, checking that its members still give the layout it was built for. */
  protected final MpiType<T> fixedType(long signature) {
    Codec<T> type = layOut(javaClass.getSimpleName());
    if (type instanceof BrokenCodec
        || (type instanceof FixedCodec<T> fixed
            && ((Struct) fixed.shape()).signature() == signature)) {
      return type;
    }
    return new BrokenCodec<>(javaClass, outOfDate(), null);
  }

  /** Like {@link #fixedType}, for a record that its constructor alone rebuilds. */
  protected final MpiType<T> plainRecordType(long signature) {
    plainRecord = true;
    return fixedType(signature);
  }

  /** Makes the type of a generic class, which is fixed-size if its members then are. */
  protected final MpiType<T> genericType(MpiType<?>... arguments) {
    return Codec.intern(getClass(), () -> layOut(name(arguments)), arguments);
  }

  /** Makes a variable-size type, which may contain itself. */
  protected final MpiType<T> variableType(MpiType<?>... arguments) {
    return lazy(
        new VariableStructCodec<>(javaClass, name(arguments), this::link, this, hasAfterReceive()),
        arguments);
  }

  /** Makes a type whose instances travel once in a value. */
  protected final MpiType<T> sharedType(MpiType<?>... arguments) {
    SharedCodec.InSteps<T> inSteps =
        canMakeEmpty() ? new SharedCodec.InSteps<>(this::makeEmpty, this::readInto) : null;
    return lazy(
        new SharedCodec<>(javaClass, name(arguments), this::link, this, hasAfterReceive(), inSteps),
        arguments);
  }

  /** Makes the type of a sealed interface, whose members are its cases. */
  protected final MpiType<T> sealedType(MpiType<?>... arguments) {
    return lazy(new SealedCodec<>(javaClass, name(arguments), this::link), arguments);
  }

  private MpiType<T> lazy(Codec<T> fresh, MpiType<?>[] arguments) {
    return arguments.length == 0 ? fresh : Codec.intern(getClass(), () -> fresh, arguments);
  }

  private String name(MpiType<?>[] arguments) {
    StringJoiner list = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (MpiType<?> argument : arguments) {
      list.add(Codec.of(argument).toString());
    }
    if (layersIn(list.toString()) > MOST_LAYERS) {
      throw new MpiUsageException(
          javaClass.getName()
              + " contains itself with ever larger type arguments, so it has no"
              + " finite schema. Let it refer to itself with its own type parameters.");
    }
    return javaClass.getSimpleName().concat(list.toString());
  }

  private static int layersIn(String name) {
    int layers = 0;
    for (int i = 0; i < name.length(); i++) {
      layers += "<[@".indexOf(name.charAt(i)) < 0 ? 0 : 1;
    }
    return layers;
  }

  private List<Field> link() {
    if (version > VERSION) {
      throw new MpiSetupException(
          getClass().getName()
              + " was generated by a newer processor than this runtime supports."
              + " Use an mpi-records-runtime at least as new as mpi-records-processor.");
    }
    Members members = new Members();
    try {
      describe(members);
    } catch (LinkageError e) {
      throw new MpiSetupException(outOfDate() + " The JVM reported: " + e, e);
    }
    return members.fields();
  }

  private String outOfDate() {
    return "A type inside "
        + javaClass.getName()
        + " has changed since "
        + getClass().getName()
        + " was generated. Recompile "
        + javaClass.getSimpleName()
        + " against the classes that the program runs with.";
  }

  private Codec<T> layOut(String name) {
    List<Field> fields;
    try {
      fields = link();
    } catch (MpiSetupException e) {
      return new BrokenCodec<>(javaClass, String.valueOf(e.getMessage()), e.getCause());
    }
    List<Member> members = new ArrayList<>();
    for (Field field : fields) {
      if (!(field.type() instanceof FixedCodec<?> fixed)) {
        return new VariableStructCodec<>(javaClass, name, () -> fields, this, hasAfterReceive());
      }
      members.add(fixed.asMember(field.name()));
    }
    Struct struct = new Struct(name, javaClass.getName(), members, packed);
    ownOffsets = struct.displacements();
    gapFreeOffsets = struct.gapFree().displacements();
    size = struct.size();
    return new StructCodec<>(
        javaClass, struct, fields, this, isMutable(), hasReadResolve(), plainRecord);
  }

  /** {@return the offset of a member of a generic class, which only the run time knows} */
  protected final long offsetOf(int member, boolean gapFree) {
    return (gapFree ? gapFreeOffsets : ownOffsets)[member];
  }

  /** Refuses null. */
  protected static void requireValue(@Nullable Object value) {
    Require.value(value);
  }

  /** {@return a C {@code bool}, after refusing any byte but 0 and 1} */
  protected static boolean toBoolean(byte stored) {
    return Require.bool(stored);
  }

  /** Refuses null, and an object of a subclass, whose own fields would be lost. */
  protected final void requireExactClass(@Nullable Object value) {
    Class<?> actual = Require.value(value).getClass();
    if (actual != javaClass) {
      throw new FieldError(
          "is a "
              + actual.getName()
              + ", which would arrive as a plain "
              + javaClass.getSimpleName()
              + ". Declare it with its own class. To send several classes in one place, declare it"
              + " with an @MpiSerializable sealed interface that they all implement"
              + (javaClass.isSealed()
                  ? ", or make " + javaClass.getSimpleName() + " abstract."
                  : "."));
    }
  }

  /** Refuses superclasses that have gained a field since they had these. */
  protected final void requireInherited(String... known) {
    List<String> expected = new ArrayList<>(List.of(known));
    for (Class<?> owner = javaClass.getSuperclass();
        sendsAllFields(owner);
        owner = owner.getSuperclass()) {
      for (var field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.isSynthetic()
            && !expected.remove(field.getName())) {
          throw new MpiSetupException(
              owner.getName()
                  + " has gained the field "
                  + field.getName()
                  + ", which would not be sent. Recompile "
                  + javaClass.getSimpleName()
                  + " against the classes that the program runs with.");
        }
      }
    }
  }

  private static boolean sendsAllFields(Class<?> owner) {
    if (Registry.isFromJdk(owner)) {
      return false;
    }
    MpiSerializable options = owner.getAnnotation(MpiSerializable.class);
    return options == null || options.fields().length == 0;
  }

  /**
   * Has {@link #afterReceive} called when the decoder's whole value is read, or now without one.
   */
  protected final void received(T value, @Nullable Decoder decoder) {
    if (decoder == null) {
      finish(value);
    } else {
      Unfinished.atEnd(decoder, () -> finish(value));
    }
  }

  private void finish(T value) {
    try {
      afterReceive(value);
    } catch (Error | MpiException e) {
      throw e;
    } catch (Throwable e) {
      throw new FieldError(
          "failed in an @AfterReceive method of "
              + javaClass.getSimpleName()
              + ": "
              + e
              + ". See the cause.",
          e);
    }
  }

  /** {@return what {@code readResolve} gave, unless that is of another class, as for a proxy} */
  @SuppressWarnings("unchecked") // It has the class of T.
  protected final T resolved(T value, @Nullable Object replacement) {
    return replacement != null && javaClass.isInstance(replacement) ? (T) replacement : value;
  }

  /** {@return whether the objects that are being read may still change} */
  protected static boolean isInGraph(Decoder decoder) {
    return Unfinished.isInGraph(decoder);
  }

  /** Refuses, once its cycle is closed, a record whose constructor copied a component too early. */
  protected final <V> void checkCopy(
      String name, Supplier<V> accessor, V received, Code<V> code, Decoder decoder) {
    Unfinished.checkCopy(javaClass.getSimpleName() + "." + name, accessor, received, code, decoder);
  }

  /** {@return whether a record's component is surely not what its constructor was given} */
  protected static boolean differs(@Nullable Object kept, @Nullable Object given) {
    return Difference.isCertain(kept, given);
  }

  /** Refuses a record that changes a component although it was given its own result. */
  protected static void requireUnchanged(
      String name, @Nullable Object kept, @Nullable Object given) {
    if (differs(kept, given)) {
      throw FieldError.inField(
          new FieldError(
              "would arrive changed, since the record's constructor converts it each"
                  + " time. Move the conversion to a static factory, or use a"
                  + " class, whose fields are set back."),
          name);
    }
  }

  /** {@return what to throw when a field failed, or the constructor if the name is empty} */
  protected static RuntimeException failed(Throwable failure, String field) {
    return FieldError.inField(failure, field);
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    Output output = (Output) encoder;
    long offset = output.reserve(size);
    put(value, output.reserved(), offset, true);
    output.commit();
  }

  @Override
  public T readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    long offset = input.take(size);
    return get(input.taken(), offset, true);
  }
}
