package dev.mpirecords.it.collective;

import dev.mpirecords.junit.MpiTest;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs a test on 1, 2, 3 and 4 ranks. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@MpiTest(ranks = {1, 2, 3, 4})
@interface OnOneToFourRanks {}
