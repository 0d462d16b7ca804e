package dev.mpirecords.type;

/**
 * A complex number that travels as {@code MPI_C_DOUBLE_COMPLEX}.
 *
 * @param real the real part
 * @param imaginary the imaginary part
 */
public record DoubleComplex(double real, double imaginary) {}
