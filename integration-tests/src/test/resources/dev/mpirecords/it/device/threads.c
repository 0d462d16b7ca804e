/* Native threads that stand where GPU threads would. Each function returns 0, or the line of the
 * first check that failed. */
#include <pthread.h>
#include <stdint.h>
#include <string.h>

#include "mpi_records_device.h"

#define CHECK(condition) \
  if (!(condition)) return __LINE__

typedef struct { double x, y, z; } vec3;
typedef struct { int32_t id; vec3 position, velocity; float mass; int8_t kind; } particle;

enum { THREADS = 12, MOST = 600 };

typedef struct {
  mpirecords_comm comm;
  int type, peer, tag, count, sends, result;
  particle *data;
  mpirecords_status status;
} worker;

static void *work(void *argument) {
  worker *w = argument;
  w->result = w->sends ? mpirecords_send(w->data, w->count, w->type, w->peer, w->tag, w->comm)
                       : mpirecords_recv(w->data, MOST, w->type, MPIRECORDS_ANY_SOURCE, w->tag,
                                         w->comm, &w->status);
  return 0;
}

/* Receivers start first and outnumber the slots. The two ranks send in opposite orders, and some
 * messages are too large to go eagerly, so a mailbox that let waiting calls keep slots would hang. */
int exchange(mpirecords_mailbox *mailbox, int comm, int type, int rank, particle *data) {
  worker workers[2 * THREADS];
  pthread_t threads[2 * THREADS];
  for (int i = 0; i < 2 * THREADS; i++) {
    int sends = i >= THREADS, tag = rank == 0 ? i % THREADS : THREADS - 1 - i % THREADS;
    workers[i] = (worker){{mailbox, comm}, type, 1 - rank, tag, 1 + 54 * tag, sends, -1,
                          data + i * MOST, {0, 0, 0}};
    for (int p = 0; sends && p < workers[i].count; p++) {
      workers[i].data[p] = (particle){p, {rank, tag, 0.5}, {0, 0, -p}, 2.5f, (int8_t)tag};
    }
    CHECK(pthread_create(&threads[i], 0, work, &workers[i]) == 0);
  }
  for (int i = 0; i < 2 * THREADS; i++) pthread_join(threads[i], 0);
  for (worker *w = workers; w < workers + 2 * THREADS; w++) {
    CHECK(w->result == MPIRECORDS_SUCCESS);
    if (w->sends) continue;
    CHECK(w->status.source == 1 - rank && w->status.tag == w->tag && w->status.count == w->count);
    for (int p = 0; p < w->count; p++) {
      particle got = w->data[p];
      CHECK(got.id == p && got.position.x == 1 - rank && got.position.y == w->tag);
      CHECK(got.velocity.z == -p && got.mass == 2.5f && got.kind == w->tag);
    }
  }
  return 0;
}

int reductions(mpirecords_mailbox *mailbox, int id, int type, int sum, int rank, vec3 *data) {
  mpirecords_comm comm = {mailbox, id};
  data[0] = (vec3){1 + rank, 10 * rank, 0.25};
  CHECK(mpirecords_allreduce(data, data + 1, 1, type, sum, comm) == MPIRECORDS_SUCCESS);
  CHECK(data[1].x == 3 && data[1].y == 10 && data[1].z == 0.5);
  CHECK(mpirecords_reduce(data + 1, rank == 1 ? data + 2 : 0, 1, type, sum, 1, comm) == 0);
  CHECK(rank != 1 || (data[2].x == 6 && data[2].y == 20 && data[2].z == 1));
  CHECK(mpirecords_allreduce(MPIRECORDS_IN_PLACE, data, 1, type, sum, comm) == 0);
  CHECK(memcmp(data, data + 1, sizeof(vec3)) == 0);
  CHECK(mpirecords_reduce(rank == 0 ? MPIRECORDS_IN_PLACE : data, data, 1, type, sum, 0, comm) == 0);
  CHECK(data[0].x == (rank == 0 ? 6 : 3));
  return 0;
}

int all_reduce(mpirecords_mailbox *mailbox, int id, int type, int op, void *data) {
  return mpirecords_allreduce(MPIRECORDS_IN_PLACE, data, 1, type, op, (mpirecords_comm){mailbox, id});
}

int receive(mpirecords_mailbox *mailbox, int id, int type, void *data) {
  return mpirecords_recv(data, 1, type, 0, 0, (mpirecords_comm){mailbox, id}, MPIRECORDS_STATUS_IGNORE);
}

/* The exposed memory is exactly four ints, and other_op is for another type. */
int mistakes(mpirecords_mailbox *mailbox, int id, int type, int other_op, int32_t *data) {
  mpirecords_comm comm = {mailbox, id};
  int32_t on_stack = 0;
  CHECK(mpirecords_post(77, data, data, 1, type, 0, 0, 0, comm, 0) == MPIRECORDS_ERR_OPERATION);
  CHECK(mpirecords_send(data, 1, type, 0, 0, (mpirecords_comm){mailbox, 99}) == MPIRECORDS_ERR_COMM);
  CHECK(mpirecords_send(data, 1, type, 0, 0, (mpirecords_comm){0, id}) == MPIRECORDS_ERR_MAILBOX);
  CHECK(mpirecords_send(data, 1, id, 0, 0, comm) == MPIRECORDS_ERR_TYPE);
  CHECK(mpirecords_send(data, -1, type, 0, 0, comm) == MPIRECORDS_ERR_COUNT);
  CHECK(mpirecords_send(data, 1, type, 5, 0, comm) == MPIRECORDS_ERR_RANK);
  CHECK(mpirecords_send(data, 1, type, 0, -1, comm) == MPIRECORDS_ERR_TAG);
  CHECK(mpirecords_send(&on_stack, 1, type, 0, 0, comm) == MPIRECORDS_ERR_BUFFER);
  CHECK(mpirecords_send(data + 1, 4, type, 0, 0, comm) == MPIRECORDS_ERR_BUFFER);
  CHECK(mpirecords_recv(data, 1LL << 62, type, 0, 0, comm, 0) == MPIRECORDS_ERR_BUFFER);
  CHECK(mpirecords_allreduce(data, data + 1, 1, type, 0, comm) == MPIRECORDS_ERR_OP);
  CHECK(mpirecords_allreduce(data, data + 1, 1, type, other_op, comm) == MPIRECORDS_ERR_OP);
  CHECK(mpirecords_send(0, 0, type, MPIRECORDS_PROC_NULL, 0, comm) == MPIRECORDS_SUCCESS);
  /* The test has sent three ints. */
  CHECK(mpirecords_recv(data, 2, type, 0, MPIRECORDS_ANY_TAG, comm, 0) == MPIRECORDS_ERR_TRUNCATE);
  CHECK(data[0] == 0 && data[2] == 0);
  return 0;
}
