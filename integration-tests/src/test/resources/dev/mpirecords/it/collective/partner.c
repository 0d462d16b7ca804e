/* Rank 0 of a job whose other three ranks run CRankTest.JavaRank, step for step. */
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define MANY 700
#define MOST_RANKS 4

typedef struct {
  int32_t id;
  double x, y;
  float mass;
  int8_t kind;
} Grain;

static MPI_Datatype T;
static MPI_Comm comm;
static int me, size, root, n, async, counted, checked, splits_members;
static Grain out[2 * MANY * MOST_RANKS], in[2 * MANY * MOST_RANKS];
static int out_counts[MOST_RANKS], out_at[MOST_RANKS], in_counts[MOST_RANKS], in_at[MOST_RANKS];

#define CALL(blocking, start, ...)             \
  do {                                         \
    MPI_Request request = MPI_REQUEST_NULL;    \
    if (async) start(__VA_ARGS__, comm, &request); \
    else blocking(__VA_ARGS__, comm);          \
    MPI_Wait(&request, MPI_STATUS_IGNORE);     \
  } while (0)

static Grain grain(int from, int to, int index) {
  int id = 1000000 * (from + 1) + 100000 * to + index;
  return (Grain){id, id + 0.1, -id / 3.0, id * 0.5f, id % 100};
}

static void fill(Grain *block, int count, int to) {
  for (int i = 0; i < count; i++) block[i] = grain(me, to, i);
}

static void check(const char *verb, const Grain *block, int count, int from, int to) {
  for (int i = 0; i < count; i++, checked++) {
    Grain a = block[i], b = grain(from, to, i);
    if (a.id != b.id || a.x != b.x || a.y != b.y || a.mass != b.mass || a.kind != b.kind) {
      fprintf(stderr, "%s: element %d from rank %d of %d is wrong (n %d, async %d, counted %d)\n",
              verb, i, from, size, n, async, counted);
      MPI_Abort(MPI_COMM_WORLD, 3);
    }
  }
}

/* Lays out the blocks as the Java cases count them, and clears what was received. */
static void lay_out(int *counts, int *at, int seed, int step) {
  for (int r = 0, end = 0; r < size; end += counts[r++]) {
    counts[r] = counted ? (seed + step * r + 2) % 3 * n : n;
    at[r] = end;
  }
  memset(in, 0, sizeof in);
}

static void broadcast(void) {
  memset(in, 0, sizeof in);
  if (me == root) fill(in, n, 0);
  CALL(MPI_Bcast, MPI_Ibcast, in, n, T, root);
  check("broadcast", in, n, root, 0);
}

static void gather(int all, int in_place) {
  lay_out(in_counts, in_at, 0, 1);
  int receives = all || me == root, mine = in_counts[me];
  fill(in_place && receives ? in + in_at[me] : out, mine, 0);
  void *send = in_place && receives ? MPI_IN_PLACE : out;
  if (all && counted) CALL(MPI_Allgatherv, MPI_Iallgatherv, send, mine, T, in, in_counts, in_at, T);
  else if (all) CALL(MPI_Allgather, MPI_Iallgather, send, n, T, in, n, T);
  else if (counted) CALL(MPI_Gatherv, MPI_Igatherv, send, mine, T, in, in_counts, in_at, T, root);
  else CALL(MPI_Gather, MPI_Igather, send, n, T, in, n, T, root);
  for (int r = 0; receives && r < size; r++) check("gather", in + in_at[r], in_counts[r], r, 0);
}

static void scatter(int in_place) {
  lay_out(out_counts, out_at, 0, 1);
  for (int r = 0; r < size; r++) fill(out + out_at[r], out_counts[r], r);
  void *receive = in_place && me == root ? MPI_IN_PLACE : in;
  int mine = out_counts[me];
  if (counted) CALL(MPI_Scatterv, MPI_Iscatterv, out, out_counts, out_at, T, receive, mine, T, root);
  else CALL(MPI_Scatter, MPI_Iscatter, out, n, T, receive, n, T, root);
  if (receive == in) check("scatter", in, mine, root, me);
}

static void all_to_all_packed(void) {
  int bytes, counts[MOST_RANKS], at[MOST_RANKS], position = 0;
  int total = out_at[size - 1] + out_counts[size - 1];
  MPI_Type_size(T, &bytes);
  for (int r = 0; r < size; r++) {
    fill(in + in_at[r], in_counts[r], r);
    counts[r] = in_counts[r] * bytes;
    at[r] = in_at[r] * bytes;
  }
  MPI_Pack(in, total, T, out, sizeof out, &position, comm);
  if (counted) CALL(MPI_Alltoallv, MPI_Ialltoallv, MPI_IN_PLACE, NULL, NULL, T, out, counts, at, MPI_PACKED);
  else CALL(MPI_Alltoall, MPI_Ialltoall, MPI_IN_PLACE, 0, T, out, n * bytes, MPI_PACKED);
  position = 0;
  MPI_Unpack(out, sizeof out, &position, in, total, T, comm);
  for (int r = 0; r < size; r++) check("allToAll", in + in_at[r], in_counts[r], r, me);
}

static void all_to_all(int in_place) {
  lay_out(out_counts, out_at, me, in_place ? 1 : 2);
  lay_out(in_counts, in_at, in_place ? me : 2 * me, 1);
#ifdef OPEN_MPI
  /* In plain C too, its MPI_Ialltoallv in place gives wrong data when a block is empty. */
  if (async && counted) in_place = 0;
#endif
  /* In plain C too, MPICH cannot receive large blocks of this struct in place. Packed, it can. */
  if (in_place && n == MANY && splits_members) {
    all_to_all_packed();
    return;
  }
  for (int r = 0; r < size; r++) fill((in_place ? in : out) + out_at[r], out_counts[r], r);
  void *send = in_place ? MPI_IN_PLACE : out;
  if (counted) CALL(MPI_Alltoallv, MPI_Ialltoallv, send, out_counts, out_at, T, in, in_counts, in_at, T);
  else CALL(MPI_Alltoall, MPI_Ialltoall, send, n, T, in, n, T);
  for (int r = 0; r < size; r++) check("allToAll", in + in_at[r], in_counts[r], r, me);
}

/* On a line, with blocks of one size in both the plain and the counted functions. */
static void neighbors(MPI_Comm line) {
  MPI_Comm whole = comm;
  int counts[] = {n, n}, at[] = {0, n}, sides[2];
  comm = line;
  MPI_Cart_shift(line, 0, 1, &sides[0], &sides[1]);
  fill(out, n, 0);
  fill(out + n, n, 1);
  for (int form = 0; form < 4; form++) {
    memset(in, 0, sizeof in);
    if (form == 0) CALL(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, out, n, T, in, n, T);
    if (form == 1) CALL(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, out, n, T, in, counts, at, T);
    if (form == 2) CALL(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, out, n, T, in, n, T);
    if (form == 3) CALL(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, out, counts, at, T, in, counts, at, T);
    for (int side = 0; side < 2; side++) {
      if (sides[side] == MPI_PROC_NULL) continue;
      check("neighbors", in + side * n, n, sides[side], form < 2 ? 0 : 1 - side);
    }
  }
  comm = whole;
}

static void everything(MPI_Comm on) {
  MPI_Comm line;
  comm = on;
  MPI_Comm_rank(comm, &me);
  MPI_Comm_size(comm, &size);
  root = size / 2;
  MPI_Cart_create(comm, 1, &size, (int[]){0}, 0, &line);
  for (int variant = 0; variant < 3; variant++) {
    n = variant == 0 ? 2 : MANY;
    async = variant == 2;
    broadcast();
    for (counted = 0; counted < 2; counted++) {
      for (int in_place = 0; in_place < 2; in_place++) {
        gather(0, in_place);
        scatter(in_place);
        gather(1, in_place);
        all_to_all(in_place);
      }
    }
    neighbors(line);
  }
  /* Java's value forms of a fixed-size type. */
  n = 1;
  async = counted = 0;
  broadcast();
  gather(0, 0);
  gather(1, 0);
  scatter(0);
  all_to_all(0);
  MPI_Comm_free(&line);
}

int main(void) {
  int provided, lengths[] = {1, 1, 1, 1, 1};
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  MPI_Aint offsets[] = {offsetof(Grain, id), offsetof(Grain, x), offsetof(Grain, y),
                        offsetof(Grain, mass), offsetof(Grain, kind)};
  MPI_Datatype members[] = {MPI_INT32_T, MPI_DOUBLE, MPI_DOUBLE, MPI_FLOAT, MPI_INT8_T}, unsized;
  MPI_Type_create_struct(5, lengths, offsets, members, &unsized);
  MPI_Type_create_resized(unsized, 0, sizeof(Grain), &T);
  MPI_Type_commit(&T);

  char version[MPI_MAX_LIBRARY_VERSION_STRING];
  MPI_Get_library_version(version, &provided);
  splits_members = strstr(version, "MPICH") || strstr(version, "MVAPICH");

  MPI_Comm three;
  everything(MPI_COMM_WORLD);
  MPI_Comm_split(MPI_COMM_WORLD, 0, 1, &three);
  everything(three);
  printf("C was rank %d of %d, and checked %s\n", me, size, checked > MANY ? "its data" : "nothing");

  /* Two of the Java ranks make a communicator of their own. */
  MPI_Comm none;
  MPI_Comm_create(MPI_COMM_WORLD, MPI_GROUP_EMPTY, &none);

  MPI_Comm_free(&three);
  MPI_Type_free(&T);
  MPI_Type_free(&unsized);
  MPI_Finalize();
}
