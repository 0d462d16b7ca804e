package dev.mpirecords.internal.launch;

import java.util.Set;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code System.exit}. A shutdown hook cannot ask for its status, but {@link
 * Runtime#exit} logs it.
 *
 * @param threads those that ran at the time, none of which is a shutdown hook
 */
public record ExitCall(int status, Set<Thread> threads) {
  /** Hears the calls, unless the program sends the JDK's logging elsewhere or resets it. */
  public static final class Listener implements Filter {
    private static final ThreadLocal<ExitCall> HEARD = new ThreadLocal<>();

    // The log manager would let go of a logger that nobody holds, and forget its level.
    private final Logger logger = Logger.getLogger(Runtime.class.getName());
    private final boolean wasLogged = logger.isLoggable(Level.FINE);
    private final @Nullable Filter earlier = logger.getFilter();

    public void start() {
      logger.setFilter(this);
      if (!wasLogged) {
        logger.setLevel(Level.FINE);
      }
    }

    /** The call that the current thread is in. */
    public @Nullable ExitCall current() {
      return HEARD.get();
    }

    @Override
    public boolean isLoggable(LogRecord entry) {
      String message = String.valueOf(entry.getMessage());
      String last = message.substring(message.lastIndexOf(' ') + 1);
      if (message.startsWith("Runtime.exit") && last.matches("-?\\d+")) {
        HEARD.set(new ExitCall(Integer.parseInt(last), Thread.getAllStackTraces().keySet()));
      }
      return (wasLogged || entry.getLevel().intValue() > Level.FINE.intValue())
          && (earlier == null || earlier.isLoggable(entry));
    }
  }
}
