package dev.mpirecords.it.languages;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.annotation.Via;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.Pair;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** Types that are hard to write in another language. */
@SuppressWarnings({"ArrayRecordComponent", "UnicodeInCode", "InconsistentCapitalization"})
final class Awkward {
  private Awkward() {}

  @MpiSerializable
  record Everything(
      boolean flag,
      long i64,
      byte i8,
      int i32,
      short i16,
      @Unsigned long u64,
      @Unsigned byte u8,
      @Unsigned int u32,
      @Unsigned short u16,
      char letter,
      double f64,
      float f32,
      DoubleComplex c128,
      FloatComplex c64,
      Colour colour,
      Level level,
      Wide wide,
      Mask mask,
      @Length(7) String text,
      @Length({2, 3}) String[] words,
      @Length({2, 3}) short[][] grid,
      @Length(2) List<Tail> tails,
      Nothing nothing,
      Snug snug,
      Names names,
      Left.Point left,
      Right.Point right,
      Pair<Byte, Double> pair,
      Instant when,
      @Via(Day.class) LocalDate date,
      byte last) {}

  enum Colour {
    RED,
    None,
    red,
    name,
    _hidden_
  }

  enum Level {
    LOW(1),
    HIGH(200);

    @MpiValue @Unsigned final byte code;

    Level(int code) {
      this.code = (byte) code;
    }
  }

  enum Wide {
    LEAST(Long.MIN_VALUE),
    MOST(Long.MAX_VALUE);

    @MpiValue final long code;

    Wide(long code) {
      this.code = code;
    }
  }

  enum Mask {
    ALL(-1);

    @MpiValue @Unsigned final long code;

    Mask(long code) {
      this.code = code;
    }
  }

  @MpiSerializable
  record Tail(double value, byte mark) {}

  @MpiSerializable
  record Nothing() {}

  /** Packed, but with the layout that it would have anyway. */
  @MpiSerializable(packed = true)
  record Snug(long first, long second) {}

  @MpiSerializable(packed = true)
  record Packed(byte mark, double value, Tail tail, FloatComplex wave, short end) {}

  @MpiSerializable
  @SuppressWarnings("VariableNameSameAsType") // That clash is under test.
  record Names(
      int id,
      int ID,
      int errno,
      int errno_,
      int unix,
      int I,
      int register,
      int template,
      int lambda,
      int type,
      int int32_t,
      int MPI_INT,
      int $x,
      int _x,
      int __LINE__,
      int größe,
      int aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsOne,
      int aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsTwo,
      Real Real) {}

  @MpiSerializable
  record Real(int value) {}

  interface Left {
    @MpiSerializable
    record Point(int x) {}
  }

  interface Right {
    @MpiSerializable
    record Point(double y) {}
  }

  @MpiSerializable
  record Day(long epochDay) {
    Day(LocalDate date) {
      this(date.toEpochDay());
    }

    LocalDate toDate() {
      return LocalDate.ofEpochDay(epochDay);
    }
  }
}
