/* MPI for code that cannot call MPI, such as a GPU kernel. Compiles as C99, C++, CUDA and HIP.
 *
 * Each function posts its arguments to a mailbox that Java has opened (dev.mpirecords.Mailbox),
 * waits until the host has carried the call out, and returns MPIRECORDS_SUCCESS or an error code.
 * Communicators, types and ops are the ids that Mailbox.register gave. Buffers must lie in memory
 * that was passed to Mailbox.expose. Any number of threads may call at once. */
#ifndef MPI_RECORDS_DEVICE_H
#define MPI_RECORDS_DEVICE_H

enum {
  MPIRECORDS_SUCCESS = 0,
  MPIRECORDS_ERR_MAILBOX = 1,   /* not an open mailbox of this header's version */
  MPIRECORDS_ERR_OPERATION = 2, /* unknown operation */
  MPIRECORDS_ERR_COMM = 3,      /* unknown communicator id */
  MPIRECORDS_ERR_TYPE = 4,      /* unknown type id */
  MPIRECORDS_ERR_OP = 5,        /* unknown op id, or one registered for another type */
  MPIRECORDS_ERR_BUFFER = 6,    /* the elements do not lie within one exposed range */
  MPIRECORDS_ERR_COUNT = 7,     /* negative count */
  MPIRECORDS_ERR_RANK = 8,      /* no such peer or root */
  MPIRECORDS_ERR_TAG = 9,       /* tag out of range */
  MPIRECORDS_ERR_TRUNCATE = 10, /* the message did not fit; it was dropped */
  MPIRECORDS_ERR_OTHER = 11     /* Mailbox.lastFailure() says what */
};

enum { MPIRECORDS_ANY_SOURCE = -1, MPIRECORDS_ANY_TAG = -1, MPIRECORDS_PROC_NULL = -2 };

typedef struct {
  int source;
  int tag;
  long long count;
} mpirecords_status;

#define MPIRECORDS_STATUS_IGNORE ((mpirecords_status *)0)
#define MPIRECORDS_IN_PLACE ((void *)1)

typedef struct mpirecords_mailbox mpirecords_mailbox;

typedef struct {
  mpirecords_mailbox *mailbox; /* the mailbox's memory, as the caller addresses it */
  int id;
} mpirecords_comm;

/* ---- The protocol, version 1. The four functions follow at the end. ----
 *
 * A caller draws a ticket. Ticket t owns slot t % slot_count in round r = t / slot_count. The slot's
 * stamp goes 3r (free), 3r + 1 (posted), 3r + 2 (answered), and then to the next round. If a later
 * ticket needs a slot whose call is unfinished, the host answers LATER; the caller then draws a new
 * ticket and posts the same call again. So no waiting call can keep another out.
 *
 * Only callers write next_ticket, so its atomic need not be visible as one across a PCIe bus. */

enum {
  MPIRECORDS_OPERATION_SEND = 1,
  MPIRECORDS_OPERATION_RECV = 2,
  MPIRECORDS_OPERATION_REDUCE = 3,
  MPIRECORDS_OPERATION_ALLREDUCE = 4,
  MPIRECORDS_LATER = -1,
  MPIRECORDS_MAGIC = 0x4d504d31
};

typedef struct {
  unsigned long long send_address, receive_address;
  long long count;
  int type, op, peer, tag, comm, unused;
} mpirecords_arguments;

typedef struct {
  unsigned long long stamp;
  unsigned long long call; /* the first ticket that this call drew */
  int operation;
  int result;
  mpirecords_arguments arguments;
  mpirecords_status status;
  char padding[40];
} mpirecords_slot;

/* The slots follow this header. */
struct mpirecords_mailbox {
  unsigned long long magic; /* MPIRECORDS_MAGIC while the mailbox is open */
  unsigned long long slot_count;
  char padding_before[48];
  unsigned long long next_ticket;
  char padding_after[56];
};

#if defined(__NVCC__)
#define MPIRECORDS_FUNCTION static inline __host__ __device__
#elif defined(__CUDA__) || defined(__HIP__)
#define MPIRECORDS_FUNCTION static inline __attribute__((host, device, unused))
#else
#define MPIRECORDS_FUNCTION static inline __attribute__((unused))
#endif

#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define MPIRECORDS_FENCE() __threadfence_system()
#define MPIRECORDS_DRAW(counter) atomicAdd((counter), 1ULL)
#elif defined(__NVPTX__)
#define MPIRECORDS_FENCE() __nvvm_membar_sys()
#define MPIRECORDS_DRAW(counter) \
  ((unsigned long long)__nvvm_atom_add_gen_ll((long long *)(counter), 1))
#else
#define MPIRECORDS_FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#define MPIRECORDS_DRAW(counter) __atomic_fetch_add((counter), 1ULL, __ATOMIC_RELAXED)
#endif

/* What a waiting caller does between looks. Define it first to choose something else. */
#ifndef MPIRECORDS_PAUSE
#if defined(__CUDA_ARCH__) || defined(__NVPTX__) || defined(__AMDGCN__)
#define MPIRECORDS_PAUSE() ((void)0)
#else
#include <sched.h>
#define MPIRECORDS_PAUSE() ((void)sched_yield())
#endif
#endif

MPIRECORDS_FUNCTION void mpirecords_fill(volatile mpirecords_slot *slot, unsigned long long call,
                                         int operation, const mpirecords_arguments *arguments) {
  slot->call = call;
  slot->operation = operation;
  slot->arguments.send_address = arguments->send_address;
  slot->arguments.receive_address = arguments->receive_address;
  slot->arguments.count = arguments->count;
  slot->arguments.type = arguments->type;
  slot->arguments.op = arguments->op;
  slot->arguments.peer = arguments->peer;
  slot->arguments.tag = arguments->tag;
  slot->arguments.comm = arguments->comm;
}

MPIRECORDS_FUNCTION int mpirecords_call(mpirecords_mailbox *mailbox, int operation,
                                        const mpirecords_arguments *arguments,
                                        mpirecords_status *status) {
  volatile mpirecords_mailbox *header = mailbox;
  if (!mailbox || header->magic != MPIRECORDS_MAGIC) return MPIRECORDS_ERR_MAILBOX;
  MPIRECORDS_FENCE();
  const unsigned long long slot_count = header->slot_count;
  const unsigned long long call = MPIRECORDS_DRAW(&mailbox->next_ticket);
  unsigned long long ticket = call;
  int result = MPIRECORDS_LATER;
  /* One loop with no inner wait, so that threads in lockstep do not wait for each other. */
  while (result == MPIRECORDS_LATER) {
    volatile mpirecords_slot *slot = (mpirecords_slot *)(mailbox + 1) + ticket % slot_count;
    const unsigned long long turn = ticket / slot_count * 3;
    /* In this order, an answer that was given before the mailbox closed is still taken. */
    const int open = header->magic == MPIRECORDS_MAGIC;
    MPIRECORDS_FENCE();
    const unsigned long long stamp = slot->stamp;
    if (stamp == turn + 2) {
      MPIRECORDS_FENCE();
      result = slot->result;
      if (status && result == MPIRECORDS_SUCCESS) {
        status->source = slot->status.source;
        status->tag = slot->status.tag;
        status->count = slot->status.count;
      }
      MPIRECORDS_FENCE();
      slot->stamp = turn + 3;
      if (result == MPIRECORDS_LATER) ticket = MPIRECORDS_DRAW(&mailbox->next_ticket);
    } else if (!open) {
      result = MPIRECORDS_ERR_MAILBOX;
    } else if (stamp == turn) {
      MPIRECORDS_FENCE();
      mpirecords_fill(slot, call, operation, arguments);
      MPIRECORDS_FENCE();
      slot->stamp = turn + 1;
    } else {
      MPIRECORDS_PAUSE();
    }
  }
  return result;
}

MPIRECORDS_FUNCTION int mpirecords_post(int operation, const void *send, void *receive,
                                        long long count, int type, int op, int peer, int tag,
                                        mpirecords_comm comm, mpirecords_status *status) {
  const mpirecords_arguments arguments = {
      (unsigned long long)send, (unsigned long long)receive, count, type, op, peer, tag, comm.id, 0};
  return mpirecords_call(comm.mailbox, operation, &arguments, status);
}

/* ---- The functions, with the arguments of MPI_Send, MPI_Recv, MPI_Reduce and MPI_Allreduce. ---- */

MPIRECORDS_FUNCTION int mpirecords_send(const void *buf, long long count, int type, int dest,
                                        int tag, mpirecords_comm comm) {
  return mpirecords_post(MPIRECORDS_OPERATION_SEND, buf, 0, count, type, 0, dest, tag, comm, 0);
}

MPIRECORDS_FUNCTION int mpirecords_recv(void *buf, long long count, int type, int source, int tag,
                                        mpirecords_comm comm, mpirecords_status *status) {
  return mpirecords_post(MPIRECORDS_OPERATION_RECV, 0, buf, count, type, 0, source, tag, comm,
                         status);
}

/* One thread of each rank calls a collective. recvbuf matters only at the root. */
MPIRECORDS_FUNCTION int mpirecords_reduce(const void *sendbuf, void *recvbuf, long long count,
                                          int type, int op, int root, mpirecords_comm comm) {
  return mpirecords_post(MPIRECORDS_OPERATION_REDUCE, sendbuf, recvbuf, count, type, op, root, 0,
                         comm, 0);
}

MPIRECORDS_FUNCTION int mpirecords_allreduce(const void *sendbuf, void *recvbuf, long long count,
                                             int type, int op, mpirecords_comm comm) {
  return mpirecords_post(MPIRECORDS_OPERATION_ALLREDUCE, sendbuf, recvbuf, count, type, op, 0, 0,
                         comm, 0);
}

#endif
