package dev.mpirecords.junit;

import dev.mpirecords.Communicator;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/**
 * One test at one world size. It keeps JUnit from running the method here, and has ranks run it.
 */
record RunOnRanks(int ranks, MpiTest test)
    implements TestTemplateInvocationContext, InvocationInterceptor, ParameterResolver {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(RunOnRanks.class);

  @Override
  public String getDisplayName(int invocationIndex) {
    return ranks == 1 ? "1 rank" : ranks + " ranks";
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Communicator.class;
  }

  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> local, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    local.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> local, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    local.skip();
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> local, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws IOException, InterruptedException {
    local.skip();
    ExtensionContext ofClass = context;
    while (ofClass.getTestMethod().isPresent()) {
      ofClass = ofClass.getParent().orElseThrow();
    }
    IdleLaunches idle =
        context
            .getRoot()
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(IdleLaunches.class, _ -> new IdleLaunches(), IdleLaunches.class);
    List<String> jvmArgs = new ArrayList<>(List.of(test.jvmArgs()));
    if (test.strict()) {
      jvmArgs.add("-Dmpirecords.checked=strict");
    }
    Lease.Terms terms = new Lease.Terms(TestClass.of(context), ranks, jvmArgs, test.isolated());
    // JUnit closes what is in the class's store when the class ends.
    ofClass
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(terms, _ -> new Lease(terms, idle), Lease.class)
        .run(call.getExecutable(), test.timeoutSeconds());
  }
}
