package dev.mpirecords.internal.datatype;

import dev.mpirecords.error.MpiUsageException;
import java.util.Arrays;
import java.util.List;

/** Checks the arguments of one constructor, which MPI may answer with a crash or a bare code. */
public record ConstructorArguments(String constructor) {
  public long count(String name, long value) {
    if (value < 0) {
      throw refusal(name + " is " + value + ". It cannot be negative.");
    }
    return value;
  }

  public List<Long> counts(String name, int[] values) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] < 0) {
        count(name + "[" + i + "]", values[i]);
      }
    }
    return list(values);
  }

  public void sameLength(String first, int firstLength, String second, int secondLength) {
    if (firstLength != secondLength) {
      throw refusal(
          "%s has %d entries and %s has %d. They must be equally long."
              .formatted(first, firstLength, second, secondLength));
    }
  }

  public void subarray(int[] sizes, int[] subsizes, int[] starts) {
    sameLength("sizes", sizes.length, "subsizes", subsizes.length);
    sameLength("sizes", sizes.length, "starts", starts.length);
    if (sizes.length == 0) {
      throw refusal("sizes is empty. An array has one dimension or more.");
    }
    for (int d = 0; d < sizes.length; d++) {
      if (subsizes[d] < 0 || starts[d] < 0 || (long) starts[d] + subsizes[d] > sizes[d]) {
        throw refusal(
            "in dimension %d, the start is %d, the subsize %d and the size %d. The part must lie inside the array."
                .formatted(d, starts[d], subsizes[d], sizes[d]));
      }
    }
  }

  public static List<Long> list(int[] values) {
    return Arrays.stream(values).asLongStream().boxed().toList();
  }

  public static List<Long> list(long[] values) {
    return Arrays.stream(values).boxed().toList();
  }

  private MpiUsageException refusal(String problem) {
    return new MpiUsageException(constructor + ": " + problem);
  }
}
