package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A Markdown page, from which tests copy as a reader would. */
record Page(String text) {
  static Page of(Path file) {
    try {
      return new Page(Files.readString(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The fenced blocks of this language between this heading and the next. */
  List<String> blocks(String heading, String language) {
    String marked = "# " + heading + "\n";
    assertThat(text).contains(marked);
    String section = text.substring(text.indexOf(marked)).split("\n#+ ", 2)[0];
    List<String> blocks =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(section)
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks).as("%s blocks under %s", language, heading).isNotEmpty();
    return blocks;
  }

  String block(String heading, String language) {
    return blocks(heading, language).getFirst();
  }
}
