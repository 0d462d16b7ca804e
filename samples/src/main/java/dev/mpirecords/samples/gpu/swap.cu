/* The CUDA side of KernelSwap.java: mapped memory, and one kernel that talks to the other rank. */
#include <cuda_runtime.h>

#include "swap.h"

__global__ void swap_kernel(Ids ids, Body *mine, Body *theirs, double *total, int *error) {
  int result = swap_body(ids, mine, theirs, threadIdx.x);
  if (result) *error = result;
  __syncthreads();
  if (threadIdx.x == 0 && !*error) *error = add_masses(ids, theirs, blockDim.x, total);
}

/* With unified addressing, mapped memory has one address on the host and the device. */
extern "C" void *allocate_shared(long long bytes) {
  void *memory;
  return cudaHostAlloc(&memory, bytes, cudaHostAllocMapped) == cudaSuccess ? memory : nullptr;
}

/* Returns 0, a mailbox error, or 1000 plus a CUDA error. */
extern "C" int run_swap(mpirecords_mailbox *mailbox, int world, int body_type, int double_type,
                        int sum_op, int rank, Body *bodies, int count, double *total) {
  int *error = (int *)allocate_shared(sizeof(int));
  if (!error) return 1000 + cudaGetLastError();
  *error = 0;
  Ids ids = {{mailbox, world}, body_type, double_type, sum_op, rank};
  swap_kernel<<<1, count>>>(ids, bodies, bodies + count, total, error);
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  int result = status == cudaSuccess ? *error : 1000 + status;
  cudaFreeHost(error);
  return result;
}
