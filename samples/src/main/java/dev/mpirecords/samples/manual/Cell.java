package dev.mpirecords.samples.manual;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;

@SuppressWarnings("ArrayRecordComponent") // It is never compared.
@MpiSerializable(extent = 64)
record Cell(@Unsigned int id, @Length(12) String label, @Length({2, 3}) double[][] flux) {}
