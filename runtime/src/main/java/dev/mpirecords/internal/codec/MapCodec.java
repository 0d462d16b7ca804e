package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A count, then each key with its value. The map keeps its order. */
final class MapCodec<K, V> extends Codec<Map<K, V>> implements Fillable<Map<K, V>> {
  private final Codec<K> keys;
  private final Codec<V> values;
  private final boolean filler;

  MapCodec(Codec<K> keys, Codec<V> values) {
    super(Map.class, "Map<" + keys + ", " + values + ">");
    this.keys = keys;
    this.values = values;
    filler = CollectionCodec.hasNoBytes(keys) && CollectionCodec.hasNoBytes(values);
  }

  @Override
  public void writeTo(Map<K, V> map, Encoder encoder) {
    Output output = (Output) encoder;
    // The count is written last, since a concurrent map may change while it is read.
    long countPosition = output.size();
    output.putInt(0);
    try {
      int count = writeEntries(Changes.snapshot(Require.value(map)), output);
      output.setInt(countPosition, count);
    } catch (ConcurrentModificationException _) {
      throw Changes.changed();
    }
  }

  private int writeEntries(Map<K, V> map, Output output) {
    int count = 0;
    for (Map.Entry<K, V> entry : map.entrySet()) {
      String part = "key";
      try {
        keys.writeTo(entry.getKey(), output);
        part = "value";
        values.writeTo(entry.getValue(), output);
      } catch (RuntimeException e) {
        throw FieldError.inElement(FieldError.inField(e, part), count);
      }
      if (filler) {
        output.putByte((byte) 0);
      }
      count++;
    }
    return count;
  }

  @Override
  public Map<K, V> readFrom(Decoder decoder) {
    int count = ((Input) decoder).getCount(1);
    Map<K, V> map = LinkedHashMap.newLinkedHashMap(((Input) decoder).roomFor(count));
    readMembers(map, count, decoder);
    return map;
  }

  @Override
  public void readInto(Map<K, V> empty, Decoder decoder) {
    readMembers(empty, ((Input) decoder).getCount(1), decoder);
  }

  private void readMembers(Map<K, V> map, int count, Decoder decoder) {
    GraphReader graph = ((Input) decoder).graphReader;
    if (graph == null) {
      readAll(map, keys, count, decoder);
    } else {
      Map<K, V> read = new EntryList<>();
      Unfinished.fill(map, keys, graph, read, code -> readAll(read, code, count, decoder));
    }
  }

  private void readAll(Map<K, V> map, Code<K> keyCode, int count, Decoder decoder) {
    for (int i = 0; i < count; i++) {
      String part = "key";
      try {
        K key = keyCode.readFrom(decoder);
        part = "value";
        V value = values.readFrom(decoder);
        part = "key";
        map.put(key, value);
        if (map.size() <= i) {
          throw CollectionCodec.repeated();
        }
      } catch (RuntimeException e) {
        throw FieldError.inElement(FieldError.inField(e, part), i);
      }
      if (filler) {
        decoder.getByte();
      }
    }
  }

  @Override
  public Codec<?> keys() {
    return keys;
  }

  @Override
  public void describe(String path, Schema schema) {
    describeAs("map", path, schema);
  }

  @Override
  public void describeAs(String kind, String path, Schema schema) {
    schema.line(path, kind);
    schema.part(path + "[].key", keys);
    schema.part(path + "[].value", values);
  }
}
