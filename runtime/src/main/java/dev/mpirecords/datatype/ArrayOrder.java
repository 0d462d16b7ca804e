package dev.mpirecords.datatype;

/** How an array of several dimensions lies in memory. */
public enum ArrayOrder {
  /** Row-major: the last index changes fastest. */
  C,
  /** Column-major: the first index changes fastest. */
  FORTRAN
}
