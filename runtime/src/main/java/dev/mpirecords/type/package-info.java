/** What travels: types, buffers, and the ops that combine them. */
package dev.mpirecords.type;
