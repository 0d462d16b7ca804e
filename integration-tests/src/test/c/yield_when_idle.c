/* MPICH spins while it waits and has no setting against it, so with more ranks than cores every
   message costs a time slice. Preloaded by ./dev, this gives up the core when UCX has no work. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>

enum { IDLE_POLLS_BEFORE_YIELD = 64 };

unsigned ucp_worker_progress(void *worker) {
  static unsigned (*real)(void *);
  static __thread unsigned idle_polls;
  if (!real) real = dlsym(dlopen("libucp.so.0", RTLD_LAZY | RTLD_NOLOAD), "ucp_worker_progress");
  unsigned events = real(worker);
  idle_polls = events ? 0 : idle_polls + 1;
  if (idle_polls == IDLE_POLLS_BEFORE_YIELD) {
    idle_polls = 0;
    sched_yield();
  }
  return events;
}
