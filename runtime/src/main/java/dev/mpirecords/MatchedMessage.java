package dev.mpirecords;

import dev.mpirecords.internal.message.HeldMessage;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe set aside, so no other thread can get it. Receive it once. */
@SuppressWarnings("exports")
public sealed interface MatchedMessage permits HeldMessage {
  /** {@return the message's source, tag and size} */
  Status status();

  /**
   * Receives the message as a value.
   *
   * @param <T> the value's type
   * @param type the type that the sender used
   * @return the value
   */
  <T extends @Nullable Object> T receive(MpiType<T> type);

  /**
   * Receives the message into memory.
   *
   * @param data room for at least the whole message
   * @return its source, tag and number of elements
   */
  Status receive(MpiData data);
}
