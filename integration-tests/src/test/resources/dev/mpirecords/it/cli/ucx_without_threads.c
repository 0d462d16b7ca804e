/* Makes the real UCX grant what a build without --enable-mt does: at most serialized access. */
#include <dlfcn.h>
#include <ucp/api/ucp.h>

ucs_status_t ucp_worker_create(ucp_context_h context, const ucp_worker_params_t *params,
                               ucp_worker_h *worker) {
  __typeof__(ucp_worker_create) *create =
      dlsym(dlopen("libucp.so.0", RTLD_LAZY), "ucp_worker_create");
  ucp_worker_params_t lowered = *params;
  if (lowered.thread_mode == UCS_THREAD_MODE_MULTI) lowered.thread_mode = UCS_THREAD_MODE_SERIALIZED;
  return create(context, &lowered, worker);
}
