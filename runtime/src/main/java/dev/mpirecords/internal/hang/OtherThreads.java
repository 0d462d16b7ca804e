package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.session.Waiter.Wait;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Whether the threads that do not wait for MPI could still make a call.
 *
 * @param active the names of those that run, sleep or wait with a time limit
 * @param computing whether the thread that started MPI is among them
 * @param wakeUps how often each of the rest has stopped. Two threads that wake each other in turn
 *     may both be asleep in every sample, but these counts show it.
 */
record OtherThreads(List<String> active, boolean computing, Map<Long, Long> wakeUps) {
  /** Those that never run a user's code, or only after another thread has woken them. */
  private static final Pattern HOUSEKEEPING =
      Pattern.compile(
          "DestroyJavaVM|Common-Cleaner|Cleaner-\\d+|VirtualThread-unblocker|JFR .*"
              + "|mpi-(emissary|test-control|records-(tidy|watchdog|detector))");

  private static final String POOLS = "java.util.concurrent.";

  static OtherThreads beside(List<Wait> waits, Thread starter, ThreadMXBean counts) {
    Map<Thread, StackTraceElement[]> others = new HashMap<>(Thread.getAllStackTraces());
    waits.forEach(wait -> others.remove(wait.thread()));
    others.keySet().removeIf(OtherThreads::isHousekeeping);
    List<Thread> active = new ArrayList<>();
    Map<Long, Long> wakeUps = new HashMap<>();
    others.forEach(
        (thread, stack) -> {
          ThreadInfo info = counts.getThreadInfo(thread.threadId());
          if (info != null && isDormant(info.getThreadState(), List.of(stack))) {
            wakeUps.put(thread.threadId(), info.getWaitedCount() + info.getBlockedCount());
          } else {
            active.add(thread);
          }
        });
    boolean computing =
        starter.isVirtual()
            ? starter.isAlive()
                && starter.getState() != Thread.State.WAITING
                && waits.stream().noneMatch(wait -> wait.thread().equals(starter))
            : active.contains(starter);
    return new OtherThreads(
        active.stream().map(Thread::getName).sorted().toList(), computing, wakeUps);
  }

  private static boolean isHousekeeping(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return (group != null && group.getParent() == null)
        || HOUSEKEEPING.matcher(thread.getName()).matches();
  }

  /**
   * Whether only another thread can wake it. A virtual thread shows through its carrier while it
   * runs, and through the JDK's timer or poller while it sleeps or reads.
   */
  private static boolean isDormant(Thread.State state, List<StackTraceElement> stack) {
    // A carrier counts as waiting while it runs a virtual thread.
    boolean stopped = !stack.isEmpty() && stack.getFirst().getMethodName().matches("park|wait0");
    return switch (state) {
      case BLOCKED -> true;
      case WAITING -> stopped;
      case TIMED_WAITING -> stopped && isIdleWorker(stack);
      default -> false;
    };
  }

  /** When its time is up, it only ends. One that waits for a delayed task is not idle. */
  private static boolean isIdleWorker(List<StackTraceElement> stack) {
    List<String> frames =
        stack.stream().map(frame -> frame.getClassName() + "." + frame.getMethodName()).toList();
    return frames.contains(POOLS + "ForkJoinPool.awaitWork")
        || (frames.contains(POOLS + "ThreadPoolExecutor.getTask")
            && frames.stream().noneMatch(frame -> frame.contains("Delay")));
  }
}
