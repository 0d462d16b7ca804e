package dev.mpirecords.internal.datatype.signature;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * A sequence of primitives as the value of a polynomial modulo the prime 2^127 - 1. It depends on
 * the sequence alone, not on how that was grouped, and a repeat costs the logarithm of its count.
 *
 * @param shift the base to the power of the sequence's length
 */
public record Fingerprint(BigInteger value, BigInteger shift) {
  private static final BigInteger PRIME = BigInteger.ONE.shiftLeft(127).subtract(BigInteger.ONE);

  /** The first digits of pi. */
  private static final BigInteger BASE = new BigInteger("31415926535897932384626433832795028841");

  static final Fingerprint EMPTY = new Fingerprint(BigInteger.ZERO, BigInteger.ONE);

  static Fingerprint of(String primitive) {
    BigInteger code = new BigInteger(1, primitive.getBytes(StandardCharsets.UTF_8));
    return new Fingerprint(code.mod(PRIME), BASE);
  }

  public boolean isEmpty() {
    return equals(EMPTY);
  }

  Fingerprint then(Fingerprint next) {
    return new Fingerprint(
        value.multiply(next.shift).add(next.value).mod(PRIME),
        shift.multiply(next.shift).mod(PRIME));
  }

  Fingerprint repeated(long count) {
    Fingerprint result = EMPTY;
    for (long bit = Long.highestOneBit(count); bit != 0; bit >>>= 1) {
      result = result.then(result);
      if ((count & bit) != 0) {
        result = result.then(this);
      }
    }
    return result;
  }

  /**
   * Whether repeats of the two sequences are equal wherever they are equally long. That holds
   * exactly when one followed by the other is the same in either order.
   */
  public boolean repeatsLike(Fingerprint other) {
    return then(other).equals(other.then(this));
  }

  /**
   * For sequences that are not empty, this is equal exactly if one {@link #repeatsLike} another.
   */
  public BigInteger ofRepeats() {
    return value.multiply(shift.subtract(BigInteger.ONE).modInverse(PRIME)).mod(PRIME);
  }
}
