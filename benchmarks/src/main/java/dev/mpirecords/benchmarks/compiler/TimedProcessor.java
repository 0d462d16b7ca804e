package dev.mpirecords.benchmarks.compiler;

import dev.mpirecords.processor.MpiProcessor;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Our processor, printing the nanoseconds that its rounds took. They include writing the files. */
public final class TimedProcessor extends AbstractProcessor {
  private final Processor timed = new MpiProcessor();
  private long nanos;

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    timed.init(environment);
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return timed.getSupportedAnnotationTypes();
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return timed.getSupportedSourceVersion();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    long start = System.nanoTime();
    timed.process(annotations, round);
    nanos += System.nanoTime() - start;
    if (round.processingOver()) {
      IO.println(nanos);
    }
    return false;
  }
}
