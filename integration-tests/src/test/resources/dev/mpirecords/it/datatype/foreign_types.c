/* Datatypes as native code makes them. Every argument and result is a long. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <mpi.h>
#include <stdint.h>
#include <string.h>

#define IN(handle) ((MPI_Datatype)(intptr_t)(handle))
#define OUT(datatype) ((long)(intptr_t)(datatype))
#define MOST 8

long predefined(const char *name) {
#define KNOWN(type) if (strcmp(name, #type) == 0) return OUT(type);
  KNOWN(MPI_INT8_T) KNOWN(MPI_INT16_T) KNOWN(MPI_INT32_T) KNOWN(MPI_INT64_T) KNOWN(MPI_INT)
  KNOWN(MPI_LONG) KNOWN(MPI_UNSIGNED) KNOWN(MPI_FLOAT) KNOWN(MPI_DOUBLE) KNOWN(MPI_AINT)
  KNOWN(MPI_DOUBLE_INT) KNOWN(MPI_SHORT_INT) KNOWN(MPI_2INT) KNOWN(MPI_BYTE) KNOWN(MPI_DATATYPE_NULL)
  return 0;
}

/* Intel's runtime is compiled against MPICH's header, so the header alone cannot say. */
long has_large_constructors(void) {
  return MPI_VERSION >= 4 && dlsym(RTLD_DEFAULT, "MPI_Type_vector_c") != NULL;
}

enum { DUP, CONTIGUOUS, VECTOR, HVECTOR, INDEXED, HINDEXED, INDEXED_BLOCK, HINDEXED_BLOCK, STRUCT,
       SUBARRAY, RESIZED };

/* Calls a constructor, leaving the result uncommitted. Scalars are x, y and z; arrays a, b and c. */
#define CONSTRUCTOR(name, COUNT, BYTES, C)                                                         \
  long name(long kind, long x, long y, long z, long *a, long *b, long *c, long *handles) {         \
    COUNT as[MOST], bs[MOST], cs[MOST];                                                            \
    BYTES offsets[MOST];                                                                           \
    MPI_Datatype parts[MOST], made = MPI_DATATYPE_NULL, part = IN(handles[0]);                     \
    for (int i = 0; i < MOST; i++) {                                                               \
      as[i] = a[i], bs[i] = b[i], cs[i] = c[i], offsets[i] = b[i], parts[i] = IN(handles[i]);      \
    }                                                                                              \
    switch (kind) {                                                                                \
      case DUP: MPI_Type_dup(part, &made); break;                                                  \
      case CONTIGUOUS: MPI_Type_contiguous##C(x, part, &made); break;                              \
      case VECTOR: MPI_Type_vector##C(x, y, z, part, &made); break;                                \
      case HVECTOR: MPI_Type_create_hvector##C(x, y, z, part, &made); break;                       \
      case INDEXED: MPI_Type_indexed##C(x, as, bs, part, &made); break;                            \
      case HINDEXED: MPI_Type_create_hindexed##C(x, as, offsets, part, &made); break;              \
      case INDEXED_BLOCK: MPI_Type_create_indexed_block##C(x, y, bs, part, &made); break;          \
      case HINDEXED_BLOCK: MPI_Type_create_hindexed_block##C(x, y, offsets, part, &made); break;   \
      case STRUCT: MPI_Type_create_struct##C(x, as, offsets, parts, &made); break;                 \
      case SUBARRAY:                                                                               \
        MPI_Type_create_subarray##C(x, as, bs, cs, y ? MPI_ORDER_FORTRAN : MPI_ORDER_C, part,      \
                                    &made);                                                        \
        break;                                                                                     \
      case RESIZED: MPI_Type_create_resized##C(part, x, y, &made); break;                          \
    }                                                                                              \
    return OUT(made);                                                                              \
  }

CONSTRUCTOR(construct, int, MPI_Aint, )
#if MPI_VERSION >= 4
CONSTRUCTOR(construct_large, MPI_Count, MPI_Count, _c)
#endif

/* A share of a 7 x 10 x 2 array of doubles on a 2 x 3 x 1 grid: by blocks, by threes, and whole. */
long darray(long rank, long fortran, long large) {
  int kinds[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE};
  int lengths[] = {MPI_DISTRIBUTE_DFLT_DARG, 3, MPI_DISTRIBUTE_DFLT_DARG};
  int grid[] = {2, 3, 1};
  int order = fortran ? MPI_ORDER_FORTRAN : MPI_ORDER_C;
  MPI_Datatype made;
#if MPI_VERSION >= 4
  if (large) {
    MPI_Type_create_darray_c(6, rank, 3, (MPI_Count[]){7, 10, 2}, kinds, lengths, grid, order,
                             MPI_DOUBLE, &made);
    return OUT(made);
  }
#endif
  MPI_Type_create_darray(6, rank, 3, (int[]){7, 10, 2}, kinds, lengths, grid, order, MPI_DOUBLE,
                         &made);
  return OUT(made);
}

long release(long handle) {
  MPI_Datatype datatype = IN(handle);
  return MPI_Type_free(&datatype);
}

/* Returns the number of bytes. */
long pack(void *source, long count, long handle, void *target, long room) {
  MPI_Datatype datatype = IN(handle);
  int position = 0;
  MPI_Type_commit(&datatype);
  MPI_Pack(source, count, datatype, target, room, &position, MPI_COMM_SELF);
  return position;
}

long allocated_bytes(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}
