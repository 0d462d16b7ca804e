package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Selection;
import dev.mpirecords.type.StructDescriptor;
import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of every {@link MpiType}. Its methods from {@link Code} throw a {@link
 * FieldError} and are for other codecs; communication uses {@link #framing} and {@link #fixed}.
 */
public abstract non-sealed class Codec<T> extends Code<T> implements MpiType<T> {
  private static final AtomicLong MADE = new AtomicLong();

  private final @Nullable Class<?> javaClass;
  private final String name;
  private final long serial = MADE.getAndIncrement();
  private final Map<List<Object>, Codec<?>> derived = new ConcurrentHashMap<>();

  // These two save a look-up per message. A race only repeats it.
  private volatile @Nullable MpiType<List<T>> list;
  private volatile @Nullable MpiType<T[]> array;
  private volatile @Nullable Format<T> format;

  Codec(@Nullable Class<?> javaClass, String name) {
    this.javaClass = javaClass;
    this.name = name;
  }

  public static <T> Codec<T> of(MpiType<T> type) {
    return (Codec<T>) Objects.requireNonNull(type, "type");
  }

  /**
   * Gives the one type that is made from these parts in this way, keeping {@code fresh} if there is
   * none yet. The youngest part holds it, so that a short-lived part can be collected.
   */
  @SuppressWarnings("unchecked") // The same recipe and parts give the same Java type.
  public static <R> Codec<R> intern(Object recipe, Supplier<Codec<?>> fresh, MpiType<?>... parts) {
    Codec<?> youngest = of(parts[0]);
    for (MpiType<?> part : parts) {
      youngest = of(part).serial > youngest.serial ? of(part) : youngest;
    }
    List<Object> key = List.of(recipe, List.of(parts));
    Codec<?> known = youngest.derived.get(key);
    if (known == null) {
      // Not computeIfAbsent: making a type may intern others.
      Codec<?> made = fresh.get();
      known = Objects.requireNonNullElse(youngest.derived.putIfAbsent(key, made), made);
    }
    return (Codec<R>) known;
  }

  /** How a value becomes the elements of one message. */
  public Framing<T> framing() {
    return format();
  }

  /** The name that messages use, such as {@code List<Particle>}. */
  @Override
  public final String toString() {
    return name;
  }

  /** The class of the values, boxed if primitive; null if {@link #map} was not told it. */
  public final @Nullable Class<?> javaClass() {
    return javaClass;
  }

  /** Adds this type's lines to a schema. */
  public abstract void describe(String path, Schema schema);

  /** What nested code calls: generated code itself where there is some, which saves a call. */
  public Code<T> code() {
    return this;
  }

  /** The fields of a struct or the cases of a sealed type, and otherwise nothing. */
  public List<Field> fields() {
    return List.of();
  }

  /** The canonical description: one line for each field path, in order, rooted at "value". */
  public final List<String> schema() {
    return Schema.of(this);
  }

  /** The hash of {@link #schema}. */
  public final long fingerprint() {
    return format().fingerprint();
  }

  /** Whether a value can reach a shared object. */
  final boolean hasSharedTypes() {
    return format().hasSharedTypes();
  }

  /** The field path that makes this type variable-size, such as ".owner.name"; empty for itself. */
  public String variablePath() {
    return "";
  }

  /** This type as a fixed-size one, which {@code purpose} needs. */
  public FixedCodec<T> fixed(String purpose) {
    String path = variablePath();
    throw new MpiUsageException(
        purpose
            + " needs a fixed-size type, but "
            + this
            + " is variable-size"
            + (path.isEmpty()
                ? ". Use a type with one layout, such as a record whose strings, arrays and lists"
                    + " have a @Length."
                : " because of "
                    + this
                    + path
                    + ". Give that field a fixed-size type; a string,"
                    + " array or list needs a @Length."));
  }

  public final MpiUsageException cannotLoadInto() {
    return new MpiUsageException(
        "A message cannot be received into an existing "
            + this
            + ". That takes an array of primitives, a fixed-size class with no final fields, or an"
            + " array or list of such a class. Receive a new value instead.");
  }

  private Format<T> format() {
    Format<T> known = format;
    if (known == null) {
      known = new Format<>(this);
      format = known;
    }
    return known;
  }

  @Override
  public final boolean isFixedSize() {
    return this instanceof FixedCodec;
  }

  @Override
  public final long extent() {
    return fixed("An extent").stride(false);
  }

  @Override
  public StructDescriptor descriptor() {
    return Descriptor.of(fixed("A descriptor"));
  }

  @Override
  public final byte[] encode(T value) {
    return format().encode(value);
  }

  @Override
  public final T decode(byte[] bytes) {
    return format().decode(Objects.requireNonNull(bytes, "bytes"));
  }

  @Override
  public final MpiType<List<T>> list() {
    MpiType<List<T>> known = list;
    if (known == null) {
      known = Containers.list(this, Containers.ANY_LENGTH);
      list = known;
    }
    return known;
  }

  @Override
  public final MpiType<T[]> array() {
    MpiType<T[]> known = array;
    if (known == null) {
      known = Containers.array(this, Containers.ANY_LENGTH);
      array = known;
    }
    return known;
  }

  @Override
  public final MpiType<Set<T>> set() {
    return Containers.set(this);
  }

  @Override
  @SuppressWarnings("NullAway") // Only the public type says that a value may be null.
  public final MpiType<@Nullable T> nullable() {
    return isNullable() ? this : Containers.nullable(this);
  }

  /** Whether null is one of this type's values. */
  public boolean isNullable() {
    return false;
  }

  @Override
  public final <R> MpiType<R> map(
      Function<? super T, ? extends R> to, Function<? super R, ? extends T> from) {
    return Containers.mapped(this, null, to, from);
  }

  @Override
  public final <R> MpiType<R> map(
      Class<R> javaClass,
      Function<? super T, ? extends R> to,
      Function<? super R, ? extends T> from) {
    return Containers.mapped(this, MethodType.methodType(javaClass).wrap().returnType(), to, from);
  }

  @Override
  public final Selection<T> select(String... fields) {
    return FieldSelection.of(fixed("select").shape(), List.of(fields));
  }

  @Override
  public final MpiBuffer<T> allocate(long count) {
    return Buffer.allocate(fixed("A buffer"), count);
  }

  @Override
  public final GrowableBuffer<T> growable() {
    return new Growable<>(fixed("A buffer"));
  }

  @Override
  public final MpiBuffer<T> wrap(MemorySegment segment) {
    return Buffer.over(fixed("A buffer"), Objects.requireNonNull(segment, "segment"));
  }
}
