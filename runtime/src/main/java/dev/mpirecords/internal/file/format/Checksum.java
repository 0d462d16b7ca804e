package dev.mpirecords.internal.file.format;

import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;

/**
 * The zip format's CRC-32 of one stretch of a member. The member's checksum is the exclusive or of
 * the {@link #share}s of all its stretches, so ranks can compute it side by side.
 */
public final class Checksum {
  /** Polynomials have x^0 in their highest bit, as in the CRC's register. This one lacks x^32. */
  private static final int GENERATOR = 0xEDB88320;

  private static final int X_TO_THE_8 = Integer.MIN_VALUE >>> Byte.SIZE;
  private static final int LARGEST_VIEW = 1 << 30;

  private final CRC32 crc = new CRC32();

  public void add(MemorySegment bytes) {
    for (long done = 0; done < bytes.byteSize(); done += LARGEST_VIEW) {
      crc.update(
          bytes.asSlice(done, Math.min(LARGEST_VIEW, bytes.byteSize() - done)).asByteBuffer());
    }
  }

  /** The checksum so far, times x^8 for each byte of the member that follows. */
  public int share(long bytesAfter) {
    int share = (int) crc.getValue();
    int power = X_TO_THE_8;
    for (long rest = bytesAfter; rest != 0; rest >>>= 1) {
      if ((rest & 1) != 0) {
        share = product(share, power);
      }
      power = product(power, power);
    }
    return share;
  }

  private static int product(int a, int b) {
    int product = 0;
    for (int degree = Integer.SIZE - 1; degree >= 0; degree--) {
      product = (product >>> 1) ^ ((product & 1) * GENERATOR);
      if ((a << degree) < 0) {
        product ^= b;
      }
    }
    return product;
  }

  public static void require(int stored, int computed) {
    if (stored != computed) {
      throw Damage.found(
          "its bytes have the checksum %08x instead of %08x".formatted(computed, stored));
    }
  }
}
