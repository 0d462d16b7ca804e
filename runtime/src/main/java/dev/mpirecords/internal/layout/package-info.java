/**
 * The C layout of fixed-size types, which the processor shares. It uses no other internal package.
 */
package dev.mpirecords.internal.layout;
