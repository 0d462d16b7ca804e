package dev.mpirecords.benchmarks;

import dev.mpirecords.benchmarks.report.Samples;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What one job printed in lines of the form {@code RESULT heat contender sample...}. */
public final class Results {
  private final Map<String, Samples> samples = new HashMap<>();

  Results(String output) {
    for (String line : output.lines().filter(text -> text.startsWith("RESULT ")).toList()) {
      String[] words = line.split(" ", -1);
      samples.put(
          words[1] + " " + words[2],
          new Samples(Arrays.stream(words).skip(3).mapToDouble(Double::parseDouble).toArray()));
    }
  }

  public boolean has(Object heat, Object contender) {
    return samples.containsKey(heat + " " + contender);
  }

  public Samples get(Object heat, Object contender) {
    Samples found = samples.get(heat + " " + contender);
    if (found == null) {
      throw new IllegalStateException("The job did not report " + contender + " in " + heat);
    }
    return found;
  }

  public Samples ratio(Object heat, Object contender, Object baseline) {
    return get(heat, contender).over(get(heat, baseline));
  }

  /** The results of this job and another. */
  public Results with(Results other) {
    Results both = new Results("");
    both.samples.putAll(samples);
    both.samples.putAll(other.samples);
    return both;
  }
}
