package dev.mpirecords.internal.trace;

import java.util.Arrays;
import java.util.Iterator;
import java.util.regex.Pattern;

/**
 * Where the program called this library.
 *
 * @param entry the method that it called, such as {@code receive} or {@code Npy.write}
 * @param line such as {@code Solver.java:41}
 */
public record CallSite(String entry, String line) {
  private static final String UNKNOWN = "an unknown line";
  private static final String ROOT = "dev.mpirecords.";
  private static final Pattern OURS =
      Pattern.compile(
          "dev\\.mpirecords\\.([^.]+|(internal|datatype|error|file|junit|pattern|type|window)\\..+)");
  private static final Pattern NAMED_WITH_CLASS =
      Pattern.compile("dev\\.mpirecords\\.(Mpi|(file|pattern|window)\\..+)");

  /** The current thread's. It takes some microseconds. */
  public static CallSite here() {
    return StackWalker.getInstance()
        .walk(frames -> of(frames.map(StackWalker.StackFrame::toStackTraceElement).iterator()));
  }

  public static CallSite of(Thread thread) {
    return of(Arrays.asList(thread.getStackTrace()).iterator());
  }

  /** The entry, or this if the program has no frame on the stack. */
  public String entryOr(String verb) {
    return entry.isEmpty() ? verb : entry;
  }

  /** Such as " at Solver.java:41", or nothing if the program has no frame on the stack. */
  public String at() {
    return entry.isEmpty() ? "" : " at " + line;
  }

  private static CallSite of(Iterator<StackTraceElement> innermostFirst) {
    String entry = "";
    while (innermostFirst.hasNext()) {
      StackTraceElement frame = innermostFirst.next();
      if (OURS.matcher(frame.getClassName()).matches()) {
        entry = entryOf(frame);
      } else if (!entry.isEmpty() && !isOfJdk(frame)) {
        return new CallSite(entry, lineOf(frame));
      }
    }
    // A thread of ours, or one that was given a method of ours to run.
    return new CallSite("", UNKNOWN);
  }

  private static String entryOf(StackTraceElement frame) {
    String owner = frame.getClassName();
    if (owner.equals(ROOT + "Mpi") && frame.getMethodName().equals("run")) {
      return "Mpi.finish";
    }
    return NAMED_WITH_CLASS.matcher(owner).matches()
        ? owner.substring(owner.lastIndexOf('.') + 1) + "." + frame.getMethodName()
        : frame.getMethodName();
  }

  private static boolean isOfJdk(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  private static String lineOf(StackTraceElement frame) {
    return frame.getFileName() == null || frame.getLineNumber() < 0
        ? frame.getClassName() + "." + frame.getMethodName()
        : frame.getFileName() + ":" + frame.getLineNumber();
  }
}
