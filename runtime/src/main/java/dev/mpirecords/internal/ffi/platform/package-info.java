/** The operating system and the JDK's linker. It uses no other internal package. */
package dev.mpirecords.internal.ffi.platform;
