/* The C side of the comparisons, which Java and Python ranks load into their own processes.
 *
 * game_open sets a game up by name, game_run repeats it, and game_close says whether the right data
 * arrived. Rank 0 starts with the data and rank 1 with zeros. MPI is running already. */
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TAG = 1, PACKED_PARTICLE = 57, MOST_PACKED_READING = 128 };

typedef struct { double x, y, z; } vec3;
typedef struct { int32_t id; vec3 position, velocity; float mass; int8_t kind; } particle;
typedef struct { int64_t time; char *sensor; int32_t length; double *values; } reading;
typedef struct { int64_t count; double sum, min, max; } stats;

typedef struct game {
  int rank, count;
  size_t bytes; /* of one rank's data */
  char *data, *expected, *spare;
  MPI_Datatype type;
  MPI_Op op;
  MPI_Win window;
  MPI_Aint start; /* of the aligned data in rank 1's part of the window */
  void (*access)(struct game *);
  void (*send)(struct game *), (*receive)(struct game *);
  void (*collective)(struct game *, int turn);
} game;

static char *zeros(size_t bytes) {
  return memset(aligned_alloc(64, (bytes + 63) / 64 * 64), 0, bytes);
}

static MPI_Datatype struct_type(int fields, const MPI_Aint *offsets, const MPI_Datatype *types,
                                size_t extent) {
  const int lengths[] = {1, 1, 1, 1, 1};
  MPI_Datatype loose, type;
  MPI_Type_create_struct(fields, lengths, offsets, types, &loose);
  MPI_Type_create_resized(loose, 0, extent, &type);
  MPI_Type_free(&loose);
  MPI_Type_commit(&type);
  return type;
}

static MPI_Datatype vec3_type(void) {
  return struct_type(3, (MPI_Aint[]){0, 8, 16},
                     (MPI_Datatype[]){MPI_DOUBLE, MPI_DOUBLE, MPI_DOUBLE}, sizeof(vec3));
}

static MPI_Datatype particle_type(void) {
  MPI_Datatype vector = vec3_type();
  const MPI_Aint offsets[] = {offsetof(particle, id), offsetof(particle, position),
                              offsetof(particle, velocity), offsetof(particle, mass),
                              offsetof(particle, kind)};
  const MPI_Datatype types[] = {MPI_INT32_T, vector, vector, MPI_FLOAT, MPI_INT8_T};
  MPI_Datatype type = struct_type(5, offsets, types, sizeof(particle));
  MPI_Type_free(&vector);
  return type;
}

static void fill_particles(char *memory, int count) {
  particle *p = (particle *)memory;
  for (int i = 0; i < count; i++) {
    p[i].id = i;
    p[i].position = (vec3){i, i + 0.5, i + 1.5};
    p[i].velocity = (vec3){i + 1, i + 1.5, i + 2.5};
    p[i].mass = i % 1000;
    p[i].kind = i % 100;
  }
}

/* ---- Ping-pong ---- */

static void send_struct(game *g) {
  MPI_Send(g->data, g->count, g->type, 1 - g->rank, TAG, MPI_COMM_WORLD);
}

static void receive_struct(game *g) {
  MPI_Recv(g->data, g->count, g->type, 1 - g->rank, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void send_raw(game *g) {
  MPI_Send(g->data, g->bytes, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD);
}

static void receive_raw(game *g) {
  MPI_Recv(g->data, g->bytes, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* After the id, a particle's fields lie side by side, so two copies move it. */
static void send_packed(game *g) {
  const particle *p = (particle *)g->data;
  char *out = g->spare;
  for (int i = 0, n = g->count; i < n; i++, out += PACKED_PARTICLE) {
    memcpy(out, &p[i], 4);
    memcpy(out + 4, (char *)&p[i] + offsetof(particle, position), PACKED_PARTICLE - 4);
  }
  MPI_Send(g->spare, out - g->spare, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD);
}

static void receive_packed(game *g) {
  particle *p = (particle *)g->data;
  const char *in = g->spare;
  MPI_Recv(g->spare, g->count * PACKED_PARTICLE, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  for (int i = 0, n = g->count; i < n; i++, in += PACKED_PARTICLE) {
    memcpy(&p[i], in, 4);
    memcpy((char *)&p[i] + offsetof(particle, position), in + 4, PACKED_PARTICLE - 4);
  }
}

static void fill_readings(reading *r, int count) {
  for (int i = 0; i < count; i++) {
    r[i] = (reading){i, malloc(16), 1 + i % 8, malloc((1 + i % 8) * sizeof(double))};
    snprintf(r[i].sensor, 16, "sensor-%d", i % 1000);
    for (int j = 0; j < r[i].length; j++) r[i].values[j] = i + j * 0.25;
  }
}

static void free_reading(reading *r) {
  free(r->sensor);
  free(r->values);
}

static size_t pack_readings(const reading *r, int count, char *start) {
  char *out = start;
  for (int i = 0; i < count && r[i].sensor; i++) {
    const int32_t letters = strlen(r[i].sensor);
    memcpy(out, &r[i].time, 8);
    memcpy(out + 8, &letters, 4);
    memcpy(out + 12, &r[i].length, 4);
    memcpy(out + 16, r[i].sensor, letters);
    memcpy(out + 16 + letters, r[i].values, r[i].length * sizeof(double));
    out += 16 + letters + r[i].length * sizeof(double);
  }
  return out - start;
}

static void send_readings(game *g) {
  const size_t bytes = pack_readings((reading *)g->data, g->count, g->spare);
  MPI_Send(g->spare, bytes, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD);
}

/* Each reading owns its name and its values, as it does in Java. */
static void receive_readings(game *g) {
  reading *r = (reading *)g->data;
  const char *in = g->spare;
  MPI_Recv(g->spare, g->count * MOST_PACKED_READING, MPI_BYTE, 1 - g->rank, TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  for (int i = 0; i < g->count; i++) {
    int32_t letters;
    free_reading(&r[i]);
    memcpy(&r[i].time, in, 8);
    memcpy(&letters, in + 8, 4);
    memcpy(&r[i].length, in + 12, 4);
    const size_t value_bytes = r[i].length * sizeof(double);
    r[i].sensor = memcpy(malloc(letters + 1), in + 16, letters);
    r[i].sensor[letters] = 0;
    r[i].values = memcpy(malloc(value_bytes), in + 16 + letters, value_bytes);
    in += 16 + letters + value_bytes;
  }
}

static void set_up_readings(game *g, int raw) {
  reading *all = calloc(g->count, sizeof(reading));
  fill_readings(all, g->count);
  g->expected = zeros((size_t)g->count * MOST_PACKED_READING);
  g->bytes = pack_readings(all, g->count, g->expected);
  for (int i = 0; i < g->count; i++) free_reading(&all[i]);
  free(all);
  if (raw) return;
  g->data = zeros(g->count * sizeof(reading));
  g->spare = zeros((size_t)g->count * MOST_PACKED_READING);
  if (g->rank == 0) fill_readings((reading *)g->data, g->count);
  g->send = send_readings;
  g->receive = receive_readings;
}

static void set_up_ping_pong(game *g, const char *record, const char *method) {
  const int raw = !strcmp(method, "raw");
  g->send = raw ? send_raw : send_struct;
  g->receive = raw ? receive_raw : receive_struct;
  if (!strcmp(record, "Reading")) {
    set_up_readings(g, raw);
    if (!raw) return;
  } else if (!strcmp(record, "Vec3")) {
    g->type = vec3_type();
    g->expected = zeros(g->bytes = g->count * sizeof(vec3));
    for (int i = 0; i < g->count; i++) ((vec3 *)g->expected)[i] = (vec3){i, i + 0.5, i + 1.5};
  } else {
    g->type = particle_type();
    g->expected = zeros(g->bytes = g->count * sizeof(particle));
    fill_particles(g->expected, g->count);
    if (!strcmp(method, "packed")) {
      g->spare = zeros(g->bytes);
      g->send = send_packed;
      g->receive = receive_packed;
    }
  }
  g->data = zeros(g->bytes);
  if (g->rank == 0) memcpy(g->data, g->expected, g->bytes);
}

/* ---- Collectives: spare is the input, and data the result ---- */

static void broadcast(game *g, int turn) {
  MPI_Bcast(g->data, g->count, g->type, turn % 2, MPI_COMM_WORLD);
}

static void all_gather(game *g, int turn) {
  MPI_Allgather(g->spare, g->count, g->type, g->data, g->count, g->type, MPI_COMM_WORLD);
}

static void all_to_all(game *g, int turn) {
  MPI_Alltoall(g->spare, g->count, g->type, g->data, g->count, g->type, MPI_COMM_WORLD);
}

static void all_reduce(game *g, int turn) {
  MPI_Allreduce(g->spare, g->data, g->count, g->type, g->op, MPI_COMM_WORLD);
}

static void merge_stats(void *input, void *output, int *count, MPI_Datatype *type) {
  const stats *in = input;
  stats *out = output;
  for (int i = 0, n = *count; i < n; i++) {
    out[i].count += in[i].count;
    out[i].sum += in[i].sum;
    out[i].min = in[i].min < out[i].min ? in[i].min : out[i].min;
    out[i].max = in[i].max > out[i].max ? in[i].max : out[i].max;
  }
}

static void make_room(game *g, size_t bytes) {
  g->bytes = bytes;
  g->data = zeros(bytes);
  g->expected = zeros(bytes);
  g->spare = zeros(bytes);
}

static void set_up_collective(game *g, const char *verb) {
  const int n = g->count;
  if (!strcmp(verb, "sum")) {
    make_room(g, n * sizeof(double));
    for (int i = 0; i < n; i++) {
      ((double *)g->spare)[i] = i + g->rank;
      ((double *)g->expected)[i] = 2 * i + 1;
    }
    g->type = MPI_DOUBLE;
    g->op = MPI_SUM;
    g->collective = all_reduce;
  } else if (!strcmp(verb, "merge")) {
    make_room(g, n * sizeof(stats));
    for (int i = 0; i < n; i++) {
      ((stats *)g->spare)[i] = (stats){1, i + g->rank, i + g->rank, i + g->rank};
      ((stats *)g->expected)[i] = (stats){2, 2 * i + 1, i, i + 1};
    }
    g->type = struct_type(4, (MPI_Aint[]){0, 8, 16, 24},
                          (MPI_Datatype[]){MPI_INT64_T, MPI_DOUBLE, MPI_DOUBLE, MPI_DOUBLE},
                          sizeof(stats));
    MPI_Op_create(merge_stats, 1, &g->op);
    g->collective = all_reduce;
  } else {
    const int blocks = strcmp(verb, "broadcast") ? 2 : 1;
    make_room(g, blocks * n * sizeof(particle));
    for (int b = 0; b < blocks; b++) fill_particles(g->expected + b * n * sizeof(particle), n);
    if (blocks == 2 || g->rank == 0) memcpy(blocks == 2 ? g->spare : g->data, g->expected, g->bytes);
    g->type = particle_type();
    g->collective = blocks == 1 ? broadcast : strcmp(verb, "allGather") ? all_to_all : all_gather;
  }
}

/* ---- Windows: rank 0 reaches into rank 1 ---- */

static void put(game *g) {
  MPI_Put(g->data, g->count, g->type, 1, g->start, g->count, g->type, g->window);
  MPI_Win_flush(1, g->window);
}

static void get(game *g) {
  MPI_Get(g->data, g->count, g->type, 1, g->start, g->count, g->type, g->window);
  MPI_Win_flush(1, g->window);
}

static void fetch_and_add(game *g) {
  const int64_t one = 1;
  MPI_Fetch_and_op(&one, g->spare, MPI_INT64_T, 1, g->start, MPI_SUM, g->window);
  MPI_Win_flush(1, g->window);
  ++*(int64_t *)g->expected;
}

/* The window is a shared one, as Java's is on one machine. */
static void set_up_window(game *g, const char *verb, const char *method) {
  const int counts = !strcmp(verb, "fetchAndOp"), as_struct = !strcmp(method, "window-struct");
  char *base;
  MPI_Aint size;
  int unit;
  make_room(g, counts ? sizeof(int64_t) : g->count * sizeof(particle));
  if (!counts) fill_particles(g->expected, g->count);
  g->access = counts ? fetch_and_add : strcmp(verb, "put") ? get : put;
  MPI_Win_allocate_shared(g->bytes + 64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &g->window);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, g->window);
  MPI_Win_shared_query(g->window, 1, &size, &unit, &base);
  g->start = -(uintptr_t)base % 64;
  if (g->rank == 0) {
    memset(base + g->start, 0, g->bytes);
    memcpy(g->access == get ? base + g->start : g->data, g->expected, g->bytes);
    MPI_Win_sync(g->window);
  }
  g->type = as_struct ? particle_type() : MPI_BYTE;
  if (!as_struct) g->count = g->bytes;
}

/* Leaves in the data what rank 0 has written or read. Rank 1 has done nothing to check. */
static void close_window(game *g) {
  if (g->rank == 1) {
    memcpy(g->data, g->expected, g->bytes);
  } else if (g->access != get) {
    memset(g->data, 0, g->bytes);
    get(g);
  }
  MPI_Win_unlock_all(g->window);
  MPI_Win_free(&g->window);
}

/* ---- What the ranks call ---- */

/* The subject is a record with the method struct, packed or raw, or a verb with the method
 * collective, window-raw or window-struct. */
game *game_open(const char *subject, const char *method, int count) {
  game *g = calloc(1, sizeof(game));
  MPI_Comm_rank(MPI_COMM_WORLD, &g->rank);
  g->count = count;
  g->type = MPI_DOUBLE;
  g->op = MPI_SUM;
  if (!strcmp(method, "collective")) {
    set_up_collective(g, subject);
  } else if (!strncmp(method, "window", 6)) {
    set_up_window(g, subject, method);
  } else {
    set_up_ping_pong(g, subject, method);
  }
  return g;
}

void game_run(game *g, int turns) {
  for (int turn = 0; turn < turns; turn++) {
    if (g->collective) {
      g->collective(g, turn);
    } else if (g->access) {
      if (g->rank == 0) g->access(g);
    } else if (g->rank == 0) {
      g->send(g);
      g->receive(g);
    } else {
      g->receive(g);
      g->send(g);
    }
  }
}

int game_close(game *g) {
  int right;
  if (g->access) close_window(g);
  if (g->send == send_readings) {
    right = pack_readings((reading *)g->data, g->count, g->spare) == g->bytes &&
            !memcmp(g->spare, g->expected, g->bytes);
    for (int i = 0; i < g->count; i++) free_reading((reading *)g->data + i);
  } else {
    right = !memcmp(g->data, g->expected, g->bytes);
  }
  if (g->type != MPI_DOUBLE && g->type != MPI_BYTE) MPI_Type_free(&g->type);
  if (g->op != MPI_SUM) MPI_Op_free(&g->op);
  free(g->data);
  free(g->expected);
  free(g->spare);
  free(g);
  return right;
}
