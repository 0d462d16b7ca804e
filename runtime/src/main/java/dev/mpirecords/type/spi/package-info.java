/**
 * What generated code calls. Programs should not use it. Generated classes in users' jars outlive
 * releases, so nothing here is ever removed or changed; see {@link
 * dev.mpirecords.type.spi.StructCode#VERSION}.
 */
package dev.mpirecords.type.spi;
