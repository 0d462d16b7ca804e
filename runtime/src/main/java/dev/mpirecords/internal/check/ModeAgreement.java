package dev.mpirecords.internal.check;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.session.CommunicatorState;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells every rank which wire mode each has asked for, so that all come to the same verdict. */
public final class ModeAgreement {
  private static final int NAME_BYTES = 8;

  private final @Nullable WireMode own;
  private final Map<String, List<Integer>> ranksByMode = new LinkedHashMap<>();

  public ModeAgreement(@Nullable WireMode own) {
    this.own = own;
  }

  /** Makes the blocking MPI call, inside the gate, and returns whether all gave one mode. */
  public boolean exchange(CommunicatorState communicator) {
    byte[] name = Arrays.copyOf(String.valueOf(own).getBytes(StandardCharsets.UTF_8), NAME_BYTES);
    int rank = 0;
    for (byte[] theirs : ByteExchange.allGather(communicator, name)) {
      String mode = new String(theirs, StandardCharsets.UTF_8).trim();
      ranksByMode.computeIfAbsent(mode, _ -> new ArrayList<>()).add(rank++);
    }
    return own != null && ranksByMode.size() == 1;
  }

  public WireMode modeOrThrow(String verb) {
    if (own != null && ranksByMode.size() == 1) {
      return own;
    }
    String message =
        "%s needs the same wire mode on every rank, but %s. Give WireMode.DATATYPE on all, or WireMode.BYTES on all."
            .formatted(
                verb,
                ranksByMode.entrySet().stream()
                    .map(side -> new Side(side.getValue()).has() + " " + side.getKey())
                    .collect(Collectors.joining(" and ")));
    throw ranksByMode.containsKey("null")
        ? new MpiUsageException(message)
        : new MpiMismatchException(message);
  }
}
