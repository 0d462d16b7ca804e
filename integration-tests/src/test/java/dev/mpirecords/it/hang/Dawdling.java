package dev.mpirecords.it.hang;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.request.Waiting;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.ProtectionDomain;
import java.util.concurrent.atomic.AtomicLong;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A Java agent that makes rank 1 of any program sleep before some of its verbs. */
public final class Dawdling implements ClassFileTransformer {
  /** Longer than it takes to find a deadlock. */
  private static final int MILLIS = 5000;

  private static final AtomicLong VERBS = new AtomicLong();
  private static Path log;

  /** Returns the JVM's option. Each sleep adds a line to the log. */
  static String option(Path folder, Path log) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Dawdling.class.getName());
    Path jar = folder.resolve("dawdling.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar + "=" + log;
  }

  public static void premain(String logFile, Instrumentation instrumentation) {
    log = Path.of(logFile);
    instrumentation.addTransformer(new Dawdling());
  }

  public static void beforeVerb() throws IOException {
    long verb = VERBS.incrementAndGet();
    if (Lifecycle.worldRank() == 1 && (verb == 2 || verb == 50 || verb == 1000)) {
      Files.writeString(log, verb + "\n", StandardOpenOption.APPEND);
      Waiting.nap(MILLIS * 1_000_000L);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    if (!"dev/mpirecords/internal/session/Resource".equals(name)) {
      return null;
    }
    CodeTransform callingFirst =
        new CodeTransform() {
          @Override
          public void atStart(CodeBuilder body) {
            body.invokestatic(
                ClassDesc.of(Dawdling.class.getName()), "beforeVerb", ConstantDescs.MTD_void);
          }

          @Override
          public void accept(CodeBuilder body, CodeElement element) {
            body.with(element);
          }
        };
    return ClassFile.of()
        .transformClass(
            ClassFile.of().parse(code),
            ClassTransform.transformingMethodBodies(
                method -> method.methodName().equalsString("enter"), callingFirst));
  }
}
