package dev.mpirecords.internal.check;

/** Hashes of 64 bits, which are the same in every process. */
final class Hashes {
  private Hashes() {}

  /** One step of SplitMix64 for each word. */
  static long of(long... words) {
    long hash = 0;
    for (long word : words) {
      hash = (hash ^ word) + 0x9E3779B97F4A7C15L;
      hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
      hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
      hash ^= hash >>> 31;
    }
    return hash;
  }

  static long of(String text) {
    return of(text.chars().asLongStream().toArray());
  }
}
