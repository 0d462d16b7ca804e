package dev.mpirecords.internal.ffi.abi;

/** MPI's types of handle, whose widths need not be alike. Each is named as in mpi.h. */
public enum HandleKind {
  COMM('C'),
  DATATYPE('D'),
  ERRHANDLER('E'),
  FILE('F'),
  GROUP('G'),
  INFO('I'),
  MESSAGE('M'),
  OP('O'),
  REQUEST('R'),
  WIN('W');

  /** What stands for such a handle in a function's signature. */
  public final char letter;

  HandleKind(char letter) {
    this.letter = letter;
  }
}
