/* The CUDA sample's swap.cu, with a native thread for each GPU thread. */
#include <pthread.h>
#include <stdlib.h>

#include "swap.h"

static Ids ids;
static Body *mine, *theirs;

static void *run_thread(void *thread) {
  return (void *)(long)swap_body(ids, mine, theirs, (int)(long)thread);
}

void *allocate_shared(long long bytes) { return malloc(bytes); }

int run_swap(mpirecords_mailbox *mailbox, int world, int body_type, int double_type, int sum_op,
             int rank, Body *bodies, int count, double *total) {
  pthread_t threads[count];
  void *result, *error = 0;
  ids = (Ids){{mailbox, world}, body_type, double_type, sum_op, rank};
  mine = bodies;
  theirs = bodies + count;
  for (long i = 0; i < count; i++) pthread_create(&threads[i], 0, run_thread, (void *)i);
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], &result);
    if (result) error = result;
  }
  return error ? (int)(long)error : add_masses(ids, theirs, count, total);
}
