package dev.mpirecords.it.reduce;

import dev.mpirecords.annotation.MpiSerializable;

/** The map x to scale * x + shift. Composing is associative but not commutative. */
@MpiSerializable
record Affine(long scale, int shift) {
  Affine then(Affine next) {
    return new Affine(scale * next.scale, (int) (shift * next.scale + next.shift));
  }
}
