package dev.mpirecords.internal.check;

import dev.mpirecords.internal.check.Note.Link;
import dev.mpirecords.internal.check.Note.Term;
import dev.mpirecords.internal.trace.CallSite;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link Note} as the other ranks read it, with long texts cut.
 *
 * @param refusal empty if the rank has not refused its input
 * @param peers the links are those among this many first ranks
 */
record PeerNote(
    int rank,
    CallSite site,
    String refusal,
    Map<Topic, Term> terms,
    List<Label> labels,
    Topic linkTopic,
    int peers,
    Map<Link, Term> sent,
    Map<Link, Term> expected) {
  /** With no links, no note is longer. */
  static final int MOST_BYTES_WITHOUT_LINKS = 3072;

  private static final int TEXT_BYTES = 120;
  private static final int REFUSAL_BYTES = 1536;

  static byte[] write(Note note, int peers) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(note.communicator.rank());
      writeText(out, note.site.entry(), TEXT_BYTES);
      writeText(out, note.site.line(), TEXT_BYTES);
      writeText(out, note.refusal == null ? "" : note.refusal, REFUSAL_BYTES);
      out.writeInt(note.terms.size());
      for (Map.Entry<Topic, Term> term : note.terms.entrySet()) {
        out.writeUTF(term.getKey().name());
        writeTerm(out, term.getValue());
      }
      out.writeInt(note.headers.size());
      for (Header header : note.headers) {
        out.write(header.toBytes());
      }
      out.writeUTF(note.linkTopic.name());
      out.writeInt(peers);
      writeLinks(out, note.sent, peers);
      writeLinks(out, note.expected, peers);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private static void writeLinks(DataOutputStream out, Map<Link, Term> links, int peers)
      throws IOException {
    for (Map.Entry<Link, Term> entry : links.entrySet()) {
      Link link = entry.getKey();
      if (link.sender() < peers && link.receiver() < peers) {
        out.writeBoolean(true);
        out.writeInt(link.sender());
        out.writeInt(link.receiver());
        out.writeInt(link.edge());
        writeTerm(out, entry.getValue());
      }
    }
    out.writeBoolean(false);
  }

  private static void writeTerm(DataOutputStream out, Term term) throws IOException {
    out.writeLong(term.key());
    writeText(out, term.text(), TEXT_BYTES);
  }

  private static void writeText(DataOutputStream out, String text, int room) throws IOException {
    int end = 0;
    for (int used = 0; end < text.length() && used < room; end++) {
      char next = text.charAt(end);
      used += next > 0 && next < 0x80 ? 1 : 3;
    }
    out.writeUTF(end == text.length() ? text : text.substring(0, end) + "...");
  }

  /** Ignores what follows the note. */
  static PeerNote read(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      int rank = in.readInt();
      CallSite site = new CallSite(in.readUTF(), in.readUTF());
      String refusal = in.readUTF();
      Map<Topic, Term> terms = new EnumMap<>(Topic.class);
      for (int left = in.readInt(); left > 0; left--) {
        terms.put(Topic.valueOf(in.readUTF()), new Term(in.readLong(), in.readUTF()));
      }
      List<Label> labels = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        labels.add(HeaderFormat.read(in.readNBytes(Checks.HEADER_BYTES)).orElseThrow());
      }
      Topic linkTopic = Topic.valueOf(in.readUTF());
      int peers = in.readInt();
      return new PeerNote(
          rank, site, refusal, terms, labels, linkTopic, peers, readLinks(in), readLinks(in));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Map<Link, Term> readLinks(DataInputStream in) throws IOException {
    Map<Link, Term> links = new LinkedHashMap<>();
    while (in.readBoolean()) {
      links.put(
          new Link(in.readInt(), in.readInt(), in.readInt()),
          new Term(in.readLong(), in.readUTF()));
    }
    return links;
  }

  Term term(Topic topic) {
    return terms.getOrDefault(topic, Term.NOTHING);
  }
}
