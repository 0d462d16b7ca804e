package dev.mpirecords.junit;

import dev.mpirecords.Communicator;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Follows JUnit's lifecycle on one rank, without the start-up cost of a JUnit engine. */
final class RankFixture {
  private interface Step {
    void run() throws ReflectiveOperationException, IOException;
  }

  /** The test class, after those that enclose it. */
  private final List<Class<?>> classes;

  /** An instance of each of the first classes, kept for as long as their lifecycle says. */
  private final List<Object> instances = new ArrayList<>();

  private final Communicator world;
  private final Path folder;
  private final int keptInstances;
  private int testsBegun;

  RankFixture(TestClass testClass, Communicator world, Path launchFolder) {
    this.world = world;
    classes = testClass.nesting();
    keptInstances = testClass.keptInstances();
    folder = tempDirsIn(launchFolder);
  }

  static Path tempDirsIn(Path launchFolder) {
    return launchFolder.resolve("temp");
  }

  static String idOf(Method test) {
    return test.toString();
  }

  /** Returns what went wrong. */
  List<Throwable> runTest(String id) {
    List<Throwable> failures = new ArrayList<>();
    attempt(failures, this::prepare);
    if (!failures.isEmpty()) {
      return failures;
    }
    attempt(
        failures,
        () -> {
          for (int level = 0; level < classes.size(); level++) {
            for (Method method :
                methods(level, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN)) {
              invoke(method, level);
            }
          }
          List<Method> named =
              ReflectionSupport.findMethods(
                  classes.getLast(),
                  method -> idOf(method).equals(id),
                  HierarchyTraversalMode.BOTTOM_UP);
          invoke(named.getFirst(), classes.size() - 1);
        });
    cleanUp(AfterEach.class, failures);
    return failures;
  }

  List<Throwable> tearDown() {
    List<Throwable> failures = new ArrayList<>();
    cleanUp(AfterAll.class, failures);
    return failures;
  }

  private void prepare() throws ReflectiveOperationException, IOException {
    if (testsBegun == 0) {
      instantiate(keptInstances);
      for (int level = 0; level < classes.size(); level++) {
        injectFolders(classes.get(level), null);
        for (Method method : methods(level, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN)) {
          invoke(method, level);
        }
      }
    }
    testsBegun++;
    instances.subList(keptInstances, instances.size()).clear();
    instantiate(classes.size());
    for (Object instance : instances) {
      injectFolders(instance.getClass(), instance);
    }
  }

  private void instantiate(int count) throws ReflectiveOperationException, IOException {
    while (instances.size() < count) {
      Constructor<?> constructor = classes.get(instances.size()).getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      instances.add(constructor.newInstance(arguments(constructor.getParameters())));
    }
  }

  private void cleanUp(Class<? extends Annotation> phase, List<Throwable> failures) {
    for (int level = classes.size() - 1; level >= 0; level--) {
      int owner = level;
      for (Method method : methods(level, phase, HierarchyTraversalMode.BOTTOM_UP)) {
        attempt(failures, () -> invoke(method, owner));
      }
    }
  }

  private List<Method> methods(
      int level, Class<? extends Annotation> phase, HierarchyTraversalMode order) {
    return AnnotationSupport.findAnnotatedMethods(classes.get(level), phase, order);
  }

  private void invoke(Method method, int level) throws ReflectiveOperationException, IOException {
    method.setAccessible(true);
    method.invoke(
        Modifier.isStatic(method.getModifiers()) ? null : instances.get(level),
        arguments(method.getParameters()));
  }

  private Object[] arguments(Parameter[] parameters) throws IOException {
    Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = parameters[i];
      if (parameter.getType() == Communicator.class) {
        arguments[i] = world;
      } else if (!instances.isEmpty() && parameter.getType() == instances.getLast().getClass()) {
        arguments[i] = instances.getLast();
      } else if (parameter.isAnnotationPresent(TempDir.class)) {
        arguments[i] =
            sharedFolder(parameter.getDeclaringExecutable().getName() + i, parameter.getType());
      } else {
        throw new ParameterResolutionException(
            "%s takes a %s, which does not exist on the ranks. Take only a Communicator or a @TempDir."
                .formatted(parameter.getDeclaringExecutable(), parameter.getType().getName()));
      }
    }
    return arguments;
  }

  /** Fills the static fields if there is no instance, and else the instance's. */
  private void injectFolders(Class<?> type, @Nullable Object instance)
      throws IllegalAccessException, IOException {
    for (Field field : AnnotationSupport.findAnnotatedFields(type, TempDir.class)) {
      if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
        field.setAccessible(true);
        field.set(instance, sharedFolder(field.getName(), field.getType()));
      }
    }
  }

  /** Every rank comes to the same path, since all count the same tests. */
  private Object sharedFolder(String name, Class<?> type) throws IOException {
    Path shared = Files.createDirectories(folder.resolve("test-" + testsBegun).resolve(name));
    return type == File.class ? shared.toFile() : shared;
  }

  private static void attempt(List<Throwable> failures, Step step) {
    try {
      step.run();
    } catch (InvocationTargetException wrapped) {
      failures.add(wrapped.getTargetException());
    } catch (Throwable failure) {
      failures.add(failure);
    }
  }
}
