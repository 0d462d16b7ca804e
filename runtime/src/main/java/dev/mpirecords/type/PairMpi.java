package dev.mpirecords.type;

import dev.mpirecords.internal.codec.PairCode;

/** The MPI types of {@link Pair}. */
public final class PairMpi {
  private PairMpi() {}

  /**
   * Gives the type of a pair, which is a plain struct if both parts are fixed-size.
   *
   * @param <A> the Java type of the first value
   * @param <B> the Java type of the second value
   * @param first the type of the first value
   * @param second the type of the second value
   * @return the same object for the same arguments
   */
  public static <A, B> MpiType<Pair<A, B>> type(MpiType<A> first, MpiType<B> second) {
    return new PairCode<>(first, second).type();
  }
}
