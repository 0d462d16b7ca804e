/**
 * Pooled native staging memory, its tidying, the reference count and the per-thread cache. It uses
 * no other internal package.
 */
package dev.mpirecords.internal.memory;
