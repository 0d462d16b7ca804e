package dev.mpirecords.cli.types;

import java.util.Set;
import java.util.regex.Pattern;

/** The names that C, C++, their usual headers and mpi.h keep for themselves. */
final class CNames {
  private static final Set<String> KEYWORDS =
      words(
          """
          alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
          char16_t char32_t class co_await co_return co_yield compl concept const const_cast
          consteval constexpr constinit continue contract_assert decltype default delete do double
          dynamic_cast else enum explicit export extern false float for friend goto if inline int
          long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected
          public register reinterpret_cast requires restrict return short signed sizeof static
          static_assert static_cast struct switch template this thread_local throw true try typedef
          typeid typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t
          while xor xor_eq
          """);

  private static final Set<String> MACROS_AND_TYPES =
      words(
          """
          BUFSIZ CSIGNAL DIR FILE I INFINITY MAXFLOAT MINSIGSTKSZ MPI NAN NFDBITS NGREG NSIG NULL
          NZERO SNAN SNANF SNANL WCONTINUED WEOF WEXITED WNOHANG WNOWAIT WSTOPPED WUNTRACED complex
          errno i386 imaginary linux math_errhandling noreturn stderr stdin stdout unix
          """);

  private static final Pattern FAMILIES =
      Pattern.compile(
          String.join(
              "|",
              "[A-Z][A-Z0-9]*_[A-Z0-9_]*", // INT_MAX, M_PI, SEEK_SET
              "E[A-Z0-9]{2,}|SIG[A-Z0-9]+|SNANF[0-9]+X?", // errno.h, signal.h, math.h
              "(PRI|SCN)[a-zX][A-Z0-9]+|[LP]_(tmpnam|tmpdir|ctermid|cuserid)", // inttypes.h,
              // stdio.h
              "M_[A-Z0-9_]+(l|f|f[0-9]+x?)", // math.h
              "(sa|si|sigev)_[a-z_]+|st_[acm]time|sched_priority", // POSIX members that are macros
              "u?int[0-9]+_t", // C++ forbids a member to hide a type that its struct uses
              "(P?MPI[A-Z]*|OMPI|mpirecords)_.*"));

  private static final Pattern IMPLEMENTATION = Pattern.compile("_[A-Z_].*|_");

  static final Scope.Rules MEMBERS =
      new Scope.Rules(IMPLEMENTATION.asMatchPredicate(), CNames::isReserved);

  /** A name with no capital, such as {@code time}, might be any function of the C library. */
  static final Scope.Rules GLOBALS =
      new Scope.Rules(
          name -> name.startsWith("_"),
          name ->
              isReserved(name)
                  || (name.chars().noneMatch(Character::isUpperCase)
                      && !name.endsWith("_create_datatype")));

  private CNames() {}

  private static boolean isReserved(String name) {
    return KEYWORDS.contains(name)
        || MACROS_AND_TYPES.contains(name)
        || (FAMILIES.matcher(name).matches() && !name.endsWith("_create_datatype"));
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
