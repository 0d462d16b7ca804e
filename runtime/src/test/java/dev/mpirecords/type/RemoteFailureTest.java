package dev.mpirecords.type;

import static dev.mpirecords.type.Encodings.copy;
import static dev.mpirecords.type.Encodings.decodeDamaged;
import static dev.mpirecords.type.Encodings.hexOf;
import static dev.mpirecords.type.MpiType.THROWABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.error.RemoteFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RemoteFailureTest {
  private static String printed(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  private static final class Terse extends Exception {
    private static final long serialVersionUID = 1;

    @Override
    public String getLocalizedMessage() {
      return "kaputt";
    }
  }

  @Test
  void itHasEveryPartOfTheOriginalAndPrintsLikeIt() {
    Throwable original = new IOException("no input", catchThrowable(() -> Integer.parseInt("x")));
    original.addSuppressed(new Terse());

    RemoteFailure arrived = (RemoteFailure) copy(THROWABLE, original);

    assertThat(arrived.className()).isEqualTo("java.io.IOException");
    assertThat(arrived.getMessage()).isEqualTo("no input");
    assertThat(arrived.getStackTrace()).isEqualTo(original.getStackTrace());
    assertThat(((RemoteFailure) arrived.getCause()).className())
        .isEqualTo("java.lang.NumberFormatException");
    assertThat(arrived.getSuppressed()[0].getMessage()).isNull();
    assertThat(printed(arrived)).isEqualTo(printed(original));
    assertThat(THROWABLE.encode(arrived)).isEqualTo(THROWABLE.encode(original));
  }

  @Test
  void aCycleArrivesAsOne() {
    Throwable first = new Error("first");
    Throwable second = new Error("second", first);
    first.initCause(second);
    second.addSuppressed(first);

    Throwable arrived = copy(THROWABLE, first);

    assertThat(arrived.getCause().getCause()).isSameAs(arrived);
    assertThat(printed(arrived)).isEqualTo(printed(first));
  }

  @Test
  @Timeout(20)
  void aLongChainNeedsNoStack() {
    Throwable chain = new RemoteFailure("no.such.Class", null, "root");
    for (int i = 1; i < 200_000; i++) {
      chain = new RemoteFailure("Link", null, "Link").initCause(chain);
    }

    assertThat(
            Stream.iterate(copy(THROWABLE, chain), link -> link != null, Throwable::getCause)
                .skip(199_999)
                .map(Throwable::toString))
        .containsExactly("root");
  }

  @Test
  void aNumberOutOfTurnIsRefused() {
    Throwable bare = new RemoteFailure("E", null, "E");
    assertThat(hexOf(THROWABLE, bare))
        .isEqualTo("0100000045" + "00" + "00" + "00000000" + "ffffffff" + "00000000");

    for (int cause : new int[] {0, 1, 2, -2, Integer.MAX_VALUE}) {
      assertThatThrownBy(() -> decodeDamaged(THROWABLE, bare, 11, cause))
          .isInstanceOf(MpiValueException.class)
          .hasMessageContaining("damaged");
    }
  }
}
