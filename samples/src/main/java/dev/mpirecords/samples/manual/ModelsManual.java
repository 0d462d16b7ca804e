package dev.mpirecords.samples.manual;

import dev.mpirecords.annotation.AfterReceive;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Nullable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;

/** The code that docs/models.md quotes. */
final class ModelsManual {
  private ModelsManual() {}

  @MpiSerializable(shared = true)
  record Individual(long genes, @Nullable Individual mother, @Nullable Individual father) {}

  @MpiSerializable(shared = true)
  static final class Agent {
    final Set<Agent> friends = new HashSet<>();
    double wealth;

    private Agent() {}

    Agent(double wealth) {
      this.wealth = wealth;
    }
  }

  @MpiSerializable
  static final class Glossary {
    final List<String> words = new ArrayList<>();
    final transient Map<String, Integer> positions = new HashMap<>();

    @AfterReceive
    void rebuildIndex() {
      for (int i = 0; i < words.size(); i++) {
        positions.put(words.get(i), i);
      }
    }
  }

  @MpiSerializable
  record Event(double time, String name) {}

  @MpiSerializable
  static final class Schedule {
    static final Comparator<Event> BY_TIME = Comparator.comparingDouble(Event::time);

    final PriorityQueue<Event> events = new PriorityQueue<>(BY_TIME);
    final Map<String, Double> rates = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }
}
