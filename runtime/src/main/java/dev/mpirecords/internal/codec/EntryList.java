package dev.mpirecords.internal.codec;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the entries of a map without looking at the keys, which may be unfinished. */
final class EntryList<K, V> extends AbstractMap<K, V> {
  private final List<Entry<K, V>> entries = new ArrayList<>();

  static <K, V> EntryList<K, V> copyOf(Map<K, V> map) {
    EntryList<K, V> copy = new EntryList<>();
    copy.putAll(map);
    return copy;
  }

  @Override
  public @Nullable V put(K key, V value) {
    entries.add(new SimpleImmutableEntry<>(key, value));
    return null;
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }
}
