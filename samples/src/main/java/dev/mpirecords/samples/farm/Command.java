package dev.mpirecords.samples.farm;

import dev.mpirecords.annotation.MpiSerializable;

/** What the farmer tells a worker. The cases need no annotation of their own. */
@MpiSerializable
sealed interface Command {
  record CountPrimes(int from, int to) implements Command {}

  record CountWords(String text) implements Command {}

  record Stop() implements Command {}
}
