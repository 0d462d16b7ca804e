/** NumPy's {@code .npy} and {@code .npz} formats, in pure Java. See docs/format.md. */
package dev.mpirecords.internal.file.format;
