package dev.mpirecords.junit;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Turns an {@link MpiTest} method into one test for each world size. */
final class MpiTestProvider implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    if (Arrays.stream(test.ranks()).min().orElse(0) < 1 || test.timeoutSeconds() < 1) {
      throw new ExtensionConfigurationException(
          "@MpiTest on %s has ranks = %s and timeoutSeconds = %d. Give at least one rank count, and make every number 1 or more."
              .formatted(
                  context.getRequiredTestMethod().getName(),
                  Arrays.toString(test.ranks()),
                  test.timeoutSeconds()));
    }
    return Arrays.stream(test.ranks()).mapToObj(ranks -> new RunOnRanks(ranks, test));
  }
}
