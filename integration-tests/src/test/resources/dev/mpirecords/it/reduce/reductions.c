/* The C side of ReductionWithCTest. The workloads mirror Workload, and the calls BufferVerb. */
#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define RANKS 3

typedef struct { int64_t count; float least; double most; bool flagged; } Stats;
typedef struct { int64_t scale; int32_t shift; } Affine;
typedef union { double doubles[3]; Stats stats; Affine affine; } Element;

enum Kind { SUMS, MAXIMA, FORCES, STATS, MAPS, KINDS };
enum Verb { REDUCE, ALL_REDUCE, SCAN, EXCLUSIVE_SCAN, EQUAL_SCATTER, COUNTED_SCATTER, VERBS };

typedef struct { enum Kind kind; size_t extent; int units; MPI_Datatype type; MPI_Op op; } Workload;

static int rank;

static void merge_stats(void *in, void *inout, int *count, MPI_Datatype *type) {
  Stats *a = in, *b = inout;
  for (int i = 0; i < *count; i++) {
    b[i].count += a[i].count;
    if (a[i].least < b[i].least) b[i].least = a[i].least;
    if (a[i].most > b[i].most) b[i].most = a[i].most;
    b[i].flagged |= a[i].flagged;
  }
}

static void compose(void *in, void *inout, int *count, MPI_Datatype *type) {
  Affine *a = in, *b = inout;
  for (int i = 0; i < *count; i++) {
    b[i].shift += a[i].shift * b[i].scale;
    b[i].scale *= a[i].scale;
  }
}

static Element operand(enum Kind kind, int r, int i) {
  switch (kind) {
    case SUMS: return (Element){.doubles = {r * 0.5 + i}};
    case MAXIMA: return (Element){.doubles = {(r + i) % 3 - 1.5}};
    case FORCES: return (Element){.doubles = {r, i, -1}};
    case STATS: return (Element){.stats = {r + i, (r + i) % 3, (r * 5 + i) % 7, i % 5 == r}};
    default: return (Element){.affine = {r + 2, r + i}};
  }
}

static Element expected(enum Kind kind, int ranks, int i) {
  Element total = operand(kind, ranks - 1, i);
  int one = 1;
  for (int r = ranks - 2; r >= 0; r--) {
    Element lower = operand(kind, r, i);
    if (kind == STATS) merge_stats(&lower, &total, &one, NULL);
    else if (kind == MAPS) compose(&lower, &total, &one, NULL);
    else if (kind != MAXIMA) for (int d = 0; d < 3; d++) total.doubles[d] += lower.doubles[d];
    else if (lower.doubles[0] > total.doubles[0]) total = lower;
  }
  return total;
}

static bool same(Workload work, void *actual, Element wanted) {
  Stats *s = actual, t = wanted.stats;
  Affine *a = actual;
  switch (work.kind) {
    case STATS:
      return s->count == t.count && s->least == t.least && s->most == t.most && s->flagged == t.flagged;
    case MAPS: return a->scale == wanted.affine.scale && a->shift == wanted.affine.shift;
    default: return memcmp(actual, &wanted, work.extent) == 0;
  }
}

#define CALL(blocking, start, ...) \
  if (async) start(from, to, __VA_ARGS__, WORLD, &request); else blocking(from, to, __VA_ARGS__, WORLD); \
  break

static void check(Workload work, enum Verb verb, int count, int root, bool in_place, bool async) {
  bool scatters = verb == EQUAL_SCATTER || verb == COUNTED_SCATTER;
  int counts[RANKS], given = scatters ? 0 : count, first = 0;
  for (int r = 0; r < RANKS && scatters; r++) {
    int share = verb == COUNTED_SCATTER ? r * count : count;
    counts[r] = share * work.units;
    given += share;
    first += r < rank ? share : 0;
  }
  int got = scatters ? counts[rank] / work.units : count;
  int ranks = verb == SCAN ? rank + 1 : verb == EXCLUSIVE_SCAN ? rank : verb == REDUCE && rank != root ? 0 : RANKS;

  char *send = malloc(given * work.extent), *receive = malloc(given * work.extent);
  for (int i = 0; i < given; i++) {
    Element element = operand(work.kind, rank, i);
    memcpy(send + i * work.extent, &element, work.extent);
  }
  if (verb == REDUCE && rank != root) in_place = false;
#ifndef OPEN_MPI
  /* MPICH itself crashes on these in place, if they are large. */
  if ((verb == REDUCE && root != 0) || verb == COUNTED_SCATTER) in_place = false;
#endif
  void *from = in_place ? MPI_IN_PLACE : send;
  char *to = in_place ? send : receive;
  int n = count * work.units;
  MPI_Request request;
  switch (verb) {
    case REDUCE: CALL(MPI_Reduce, MPI_Ireduce, n, work.type, work.op, root);
    case ALL_REDUCE: CALL(MPI_Allreduce, MPI_Iallreduce, n, work.type, work.op);
    case SCAN: CALL(MPI_Scan, MPI_Iscan, n, work.type, work.op);
    case EXCLUSIVE_SCAN: CALL(MPI_Exscan, MPI_Iexscan, n, work.type, work.op);
    case EQUAL_SCATTER: CALL(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, n, work.type, work.op);
    default: CALL(MPI_Reduce_scatter, MPI_Ireduce_scatter, counts, work.type, work.op);
  }
  if (async) MPI_Wait(&request, MPI_STATUS_IGNORE);

  for (int i = 0; i < got && ranks > 0; i++) {
    if (!same(work, to + i * work.extent, expected(work.kind, ranks, first + i))) {
      fprintf(stderr, "rank %d: element %d of %d is wrong (workload %d, verb %d, in place %d, async %d)\n",
              rank, i, count, work.kind, verb, in_place, async);
      MPI_Abort(WORLD, 1);
    }
  }
  free(send);
  free(receive);
}

static Workload on_struct(enum Kind kind, size_t extent, int fields, MPI_Aint *offsets,
                          MPI_Datatype *types, MPI_User_function *function, bool commutative) {
  Workload work = {kind, extent, 1};
  MPI_Datatype unsized;
  MPI_Type_create_struct(fields, (int[]){1, 1, 1, 1}, offsets, types, &unsized);
  MPI_Type_create_resized(unsized, 0, extent, &work.type);
  MPI_Type_commit(&work.type);
  MPI_Type_free(&unsized);
  MPI_Op_create(function, commutative, &work.op);
  return work;
}

int main(void) {
  int level, root = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(WORLD, &rank);
  Workload workloads[KINDS] = {
      {SUMS, sizeof(double), 1, MPI_DOUBLE, MPI_SUM},
      {MAXIMA, sizeof(double), 1, MPI_DOUBLE, MPI_MAX},
      {FORCES, 3 * sizeof(double), 3, MPI_DOUBLE, MPI_SUM},
      on_struct(STATS, sizeof(Stats), 4,
                (MPI_Aint[]){offsetof(Stats, count), offsetof(Stats, least), offsetof(Stats, most), offsetof(Stats, flagged)},
                (MPI_Datatype[]){MPI_INT64_T, MPI_FLOAT, MPI_DOUBLE, MPI_C_BOOL}, merge_stats, true),
      on_struct(MAPS, sizeof(Affine), 2, (MPI_Aint[]){offsetof(Affine, scale), offsetof(Affine, shift)},
                (MPI_Datatype[]){MPI_INT64_T, MPI_INT32_T}, compose, false)};
  for (enum Kind kind = 0; kind < KINDS; kind++) {
    for (int large = 0; large < 2; large++, root++) {
      for (enum Verb verb = 0; verb < VERBS; verb++) {
        for (int form = 0; form < 4; form++) {
          check(workloads[kind], verb, large ? 10000 : 3, root % RANKS, form & 1, form & 2);
        }
      }
    }
    check(workloads[kind], ALL_REDUCE, 1, 0, false, false);
  }
  for (enum Kind kind = STATS; kind < KINDS; kind++) {
    MPI_Op_free(&workloads[kind].op);
    MPI_Type_free(&workloads[kind].type);
  }
  printf("C rank %d agrees\n", rank);
  MPI_Finalize();
  return 0;
}
