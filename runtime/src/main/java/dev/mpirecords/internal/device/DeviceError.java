package dev.mpirecords.internal.device;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import java.util.concurrent.CancellationException;

/** A posted call that names something unknown, with its error code in mpi_records_device.h. */
final class DeviceError extends MpiException {
  private static final long serialVersionUID = 1;

  static final int SUCCESS = 0;
  private static final int MAILBOX = 1;
  static final int OPERATION = 2;
  static final int COMMUNICATOR = 3;
  static final int TYPE = 4;
  static final int OP = 5;
  static final int BUFFER = 6;
  static final int COUNT = 7;
  static final int RANK = 8;
  private static final int TAG = 9;
  private static final int TRUNCATE = 10;
  private static final int OTHER = 11;

  private final int code;

  DeviceError(int code, String message) {
    super(message, null);
    this.code = code;
  }

  /** The error code that tells device code of this failure. */
  static int codeOf(Throwable failure) {
    return switch (failure) {
      case DeviceError error -> error.code;
      case CancellationException _ -> MAILBOX;
      case MpiMismatchException _ -> TRUNCATE;
      case MpiCallException call when call.errorClass().equals("MPI_ERR_RANK") -> RANK;
      case MpiCallException call when call.errorClass().equals("MPI_ERR_TAG") -> TAG;
      default -> OTHER;
    };
  }
}
