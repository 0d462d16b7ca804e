package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.platform.Downcalls;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.junit.MpiTest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares the signature strings of our functions with the prototypes in mpi.h. */
@Tag("per-library")
@Tag("c")
class SignaturesTest {
  private static final Pattern PROTOTYPE = Pattern.compile("\\bint\\s+(MPI_\\w+)\\s*\\(([^)]*)\\)");

  /** It runs on a rank, since a class of calls may ask the library something when it is loaded. */
  @MpiTest(ranks = 1)
  void everyFunctionTakesWhatTheHeaderSays() throws ReflectiveOperationException {
    Map<String, String> declared = signaturesInTheHeader(NativeCompiler.headerOptions());
    Map<String, String> ours = neededOf(declared);

    assertThat(ours).containsKeys("MPI_Send", "MPI_Ineighbor_alltoallv", "MPI_Type_get_contents");
    assertThat(declared).containsAllEntriesOf(ours);
  }

  /** The signatures of the functions that we would call in a library with this header. */
  static Map<String, String> neededOf(Map<String, String> declared)
      throws ReflectiveOperationException {
    Map<String, String> ours = new HashMap<>();
    for (Map.Entry<String, String> function : ourSignatures().entrySet()) {
      String name = function.getKey();
      // The large-count forms came with MPI 4.
      if (!name.endsWith("_c") || declared.containsKey(name)) {
        ours.put(name, function.getValue().replace('n', 'i'));
      }
      if (function.getValue().contains("n") && declared.containsKey(name + "_c")) {
        ours.put(name + "_c", function.getValue().replace('n', 'l'));
      }
    }
    return ours;
  }

  private static Map<String, String> ourSignatures() throws ReflectiveOperationException {
    Map<String, String> signatures = new HashMap<>();
    for (JavaClass calls : new ClassFileImporter().importPackagesOf(MessageCalls.class)) {
      for (Field field : calls.reflect().getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          collect(field.get(null), signatures);
        }
      }
    }
    return signatures;
  }

  private static void collect(Object value, Map<String, String> signatures)
      throws ReflectiveOperationException {
    String kind = value == null ? "" : value.getClass().getSimpleName();
    if (kind.equals("CollectiveFunction")) {
      collect(field(value, "blocking"), signatures);
      collect(field(value, "asyncForm"), signatures);
    } else if (kind.equals("NativeFunction")) {
      String signature = (String) field(value, "signature");
      assertThat(signatures.put((String) field(value, "name"), signature)).isIn(null, signature);
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  static Map<String, String> signaturesInTheHeader(List<String> compilerOptions) {
    Path source = NativeCompiler.source("header.c", "#include <mpi.h>\n");
    List<String> command = new ArrayList<>(List.of("gcc", "-E", "-P", source.toString()));
    command.addAll(compilerOptions);
    Map<String, String> signatures = new HashMap<>();
    Matcher prototype = PROTOTYPE.matcher(Outcome.of(new ProcessBuilder(command)).output());
    while (prototype.find()) {
      StringBuilder letters = new StringBuilder();
      for (String parameter : prototype.group(2).split(",", -1)) {
        letters.append(letterOf(parameter.replace("const ", "").strip()));
      }
      signatures.put(prototype.group(1), letters.toString());
    }
    return signatures;
  }

  private static String letterOf(String parameter) {
    if (parameter.contains("*") || parameter.contains("[")) {
      return "p";
    }
    String type = parameter.split("\\s", 2)[0];
    for (HandleKind kind : HandleKind.values()) {
      if (type.equals(typeOf(kind))) {
        return String.valueOf(kind.letter);
      }
    }
    return switch (type) {
      case "void" -> "";
      case "int" -> "i";
      case "MPI_Aint", "MPI_Count", "MPI_Offset" -> "l";
      default -> "?";
    };
  }

  static String typeOf(HandleKind kind) {
    return "MPI_" + kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
  }

  @Test
  @Tag("once")
  @SuppressWarnings("restricted")
  void eachOfThirteenArgumentsReachesItsParameter() {
    String source =
        """
        long digits(long a, int b, long c, int d, int e, long f, int g, int h, long i, int j, int k,
                    long l, int m) {
          long all[] = {a, b, c, d, e, f, g, h, i, j, k, l, m}, number = 0;
          for (int n = 0; n < 13; n++) number = number * 16 + all[n];
          return number;
        }
        """;
    Path library = NativeCompiler.source("digits.c", source).resolveSibling("digits.so");
    Outcome.of(
            "gcc",
            "-shared",
            "-fPIC",
            "-o",
            library.toString(),
            library.resolveSibling("digits.c").toString())
        .assertSuccess();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment digits = SymbolLookup.libraryLookup(library, arena).findOrThrow("digits");

      assertThat(
              Downcalls.invoke(
                  digits, "liliiliiliili:p", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13))
          .isEqualTo(0x123456789abcdL);
    }
  }
}
