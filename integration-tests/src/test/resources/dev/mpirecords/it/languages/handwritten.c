/* Rank 1 for HandWrittenCTest: a plain C program with its own structs and datatypes.
   Its arguments are the numbers of particles to exchange. */
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y, z; } Vec3;
typedef struct { int id; Vec3 position, velocity; float mass; int8_t kind; } Particle;
typedef struct { int32_t key; uint64_t value; } Entry;
typedef struct { unsigned char on; int32_t phase; } Switch;

enum { ENTRIES = 20705, FORMS = 3 };

static MPI_Datatype commit(int count, MPI_Aint *offsets, MPI_Datatype *types, MPI_Aint extent) {
  int lengths[] = {1, 1, 1, 1, 1};
  MPI_Datatype members, resized;
  MPI_Type_create_struct(count, lengths, offsets, types, &members);
  MPI_Type_create_resized(members, 0, extent, &resized);
  MPI_Type_commit(&resized);
  MPI_Type_free(&members);
  return resized;
}

static void send_to_java(const void *data, int count, MPI_Datatype type) {
  MPI_Send(data, count, type, 0, 0, MPI_COMM_WORLD);
}

static int receive_from_java(void *data, int room, MPI_Datatype type) {
  MPI_Status status;
  int count;
  MPI_Recv(data, room, type, 0, 0, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, type, &count);
  return count;
}

static Particle particle(int n) {
  return (Particle){n, {n + 0.5, -n, n * 0.25}, {1.0 / n, n * 3.0, n - 0.125}, n * 0.5f, (int8_t)n};
}

static int same_vector(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static int same(Particle a, Particle b) {
  return a.id == b.id && same_vector(a.position, b.position) &&
         same_vector(a.velocity, b.velocity) && a.mass == b.mass && a.kind == b.kind;
}

/* Java sends particles count and up, and gets those from -2 * count up. */
static int exchange_particles(int count, MPI_Datatype type) {
  Particle *particles = calloc(count, sizeof(Particle));
  int received = receive_from_java(particles, count, type), right = 0;
  for (int i = 0; i < count; i++) {
    right += i < received && same(particles[i], particle(count + i));
    particles[i] = particle(i - 2 * count);
  }
  send_to_java(particles, count, type);
  free(particles);
  return right;
}

static void particles(int argc, char **argv) {
  MPI_Datatype vec3 = commit(3, (MPI_Aint[]){offsetof(Vec3, x), offsetof(Vec3, y), offsetof(Vec3, z)},
      (MPI_Datatype[]){MPI_DOUBLE, MPI_DOUBLE, MPI_DOUBLE}, sizeof(Vec3));
  MPI_Datatype type = commit(5,
      (MPI_Aint[]){offsetof(Particle, id), offsetof(Particle, position),
                   offsetof(Particle, velocity), offsetof(Particle, mass), offsetof(Particle, kind)},
      (MPI_Datatype[]){MPI_INT, vec3, vec3, MPI_FLOAT, MPI_INT8_T}, sizeof(Particle));
  int right = exchange_particles(1, type);
  send_to_java(&right, 1, MPI_INT);
  for (int form = 0; form < FORMS; form++) {
    right = 0;
    for (int i = 1; i < argc; i++) right += exchange_particles(atoi(argv[i]), type);
    send_to_java(&right, 1, MPI_INT);
  }
  MPI_Type_free(&type);
  MPI_Type_free(&vec3);
}

/* Once for a list and once for a buffer: checks Java's entries, and sends their complements. */
static void entries(void) {
  static Entry all[ENTRIES];
  MPI_Datatype type = commit(2, (MPI_Aint[]){offsetof(Entry, key), offsetof(Entry, value)},
      (MPI_Datatype[]){MPI_INT32_T, MPI_UINT64_T}, sizeof(Entry));
  for (int form = 0; form < 2; form++) {
    int received = receive_from_java(all, ENTRIES, type), right = 0;
    for (int i = 0; i < ENTRIES; i++) {
      uint64_t value = 0x9e3779b97f4a7c15u * i;
      right += i < received && all[i].key == i && all[i].value == value;
      all[i] = (Entry){~i, ~value};
    }
    send_to_java(all, ENTRIES, type);
    send_to_java(&right, 1, MPI_INT);
  }
  MPI_Type_free(&type);
}

/* Answers with what arrived, first as strlen bytes and then with the NUL as well. */
static void text(void) {
  char heard[64] = {0}, answer[128];
  receive_from_java(heard, sizeof heard - 1, MPI_CHAR);
  int length = snprintf(answer, sizeof answer, "%s has %zu bytes", heard, strlen(heard));
  send_to_java(answer, length, MPI_CHAR);
  send_to_java(answer, length + 1, MPI_CHAR);
}

static void switches(void) {
  MPI_Datatype type = commit(2, (MPI_Aint[]){offsetof(Switch, on), offsetof(Switch, phase)},
      (MPI_Datatype[]){MPI_C_BOOL, MPI_INT32_T}, sizeof(Switch));
  Switch values[] = {{2, 0}, {1, 77}, {1, 2}};
  for (int i = 0; i < 3; i++) send_to_java(&values[i], 1, type);
  MPI_Type_free(&type);
}

int main(int argc, char **argv) {
  int size;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  assert(size == 2);
  particles(argc, argv);
  entries();
  text();
  switches();
  MPI_Finalize();
  return 0;
}
