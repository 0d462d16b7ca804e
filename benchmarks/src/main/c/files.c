/* Collective writes and reads of each rank's contiguous bytes. All return whether they succeeded. */
#include <fcntl.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static MPI_Offset start_of_part(int bytes) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return (MPI_Offset)rank * bytes;
}

static int moved(const MPI_Status *status, int bytes) {
  int count;
  MPI_Get_count(status, MPI_BYTE, &count);
  return count == bytes;
}

/* Drops a flushed file from the page cache. */
int evict(const char *path) {
  int file = open(path, O_RDONLY);
  return file >= 0 && !posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED) && !close(file);
}

int write_file(const char *path, const void *data, int bytes) {
  MPI_File file;
  MPI_Status status;
  return !MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                        &file) &&
         !MPI_File_write_at_all(file, start_of_part(bytes), data, bytes, MPI_BYTE, &status) &&
         !MPI_File_sync(file) && !MPI_File_close(&file) && moved(&status, bytes);
}

int read_file(const char *path, void *data, int bytes) {
  MPI_File file;
  MPI_Status status;
  return !MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file) &&
         !MPI_File_read_at_all(file, start_of_part(bytes), data, bytes, MPI_BYTE, &status) &&
         !MPI_File_close(&file) && moved(&status, bytes);
}

int read_file_to_new_memory(const char *path, int bytes) {
  void *data = malloc(bytes);
  int succeeded = data && read_file(path, data, bytes);
  free(data);
  return succeeded;
}
