package dev.mpirecords.cli.types;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import java.util.List;
import java.util.stream.Collectors;

/** A member of a struct, with its place and its Java type. */
record Field(Member member, long offset, Element element) {
  String name() {
    return member.name();
  }

  List<Integer> dimensions() {
    return member.dimensions();
  }

  long bytes() {
    return member.shape().extent() * member.blockLength();
  }

  /** The primitive of a field that is not a struct. */
  Primitive primitive() {
    return (Primitive) member.shape();
  }

  /** The dimensions as C writes them, such as {@code [2][3]}. */
  String brackets() {
    return dimensions().stream().map(length -> "[" + length + "]").collect(Collectors.joining());
  }
}
