package dev.mpirecords.junit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A test class as JUnit has understood it, which the ranks are told.
 *
 * @param nesting the class, after those that enclose it if it is {@code @Nested}
 * @param keptInstances how many of them, from the outermost, keep one instance for all tests
 */
record TestClass(List<Class<?>> nesting, int keptInstances) {
  static TestClass of(ExtensionContext test) {
    List<Class<?>> nesting =
        test.getRequiredTestInstances().getAllInstances().stream()
            .<Class<?>>map(Object::getClass)
            .toList();
    for (ExtensionContext at = test; at != null; at = at.getParent().orElse(null)) {
      if (at.getTestMethod().isEmpty()
          && at.getTestInstanceLifecycle().orElse(null) == Lifecycle.PER_CLASS) {
        return new TestClass(nesting, at.getEnclosingTestClasses().size() + 1);
      }
    }
    return new TestClass(nesting, 0);
  }

  String encode() {
    return keptInstances + " " + nesting.stream().map(Class::getName).collect(joining(" "));
  }

  static TestClass decode(String text) throws ClassNotFoundException {
    List<String> words = List.of(text.split(" "));
    List<Class<?>> nesting = new ArrayList<>();
    for (String name : words.subList(1, words.size())) {
      nesting.add(Class.forName(name, false, TestClass.class.getClassLoader()));
    }
    return new TestClass(nesting, Integer.parseInt(words.getFirst()));
  }
}
