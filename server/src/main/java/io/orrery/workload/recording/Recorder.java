package io.orrery.workload.recording;

import io.orrery.model.JsonObject;
import io.orrery.partition.KeyDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The recordings of the containers that were last used. Safe for concurrent use. */
public final class Recorder {
  private static final int MAX_CONTAINERS = 100;

  private final Map<String, Recording> recordings = new ConcurrentHashMap<>();
  private final AtomicLong births = new AtomicLong();
  private volatile boolean enabled = true;

  /** Whether operations are being recorded. It is also the JSON that reads and sets that. */
  public record State(boolean enabled) {}

  public boolean isEnabled() {
    return enabled;
  }

  public void setEnabled(boolean on) {
    enabled = on;
  }

  /**
   * The recording of a container. One that is created again goes on with it, unless its key has
   * changed: what callers knew of the old key says nothing of the new.
   */
  public Recording of(String container, KeyDefinition key, JsonObject definition) {
    Recording recording = recordings.get(container);
    if (recording == null || !recording.key().equals(key)) {
      recording = begin(container, key);
    }
    recording.touch(births.get(), definition);
    return recording;
  }

  private synchronized Recording begin(String container, KeyDefinition key) {
    births.incrementAndGet();
    if (recordings.size() >= MAX_CONTAINERS && !recordings.containsKey(container)) {
      recordings.entrySet().stream()
          .min(Comparator.comparingLong(entry -> entry.getValue().lastUsed()))
          .ifPresent(oldest -> recordings.remove(oldest.getKey()));
    }
    return recordings.compute(
        container, (name, old) -> old != null && old.key().equals(key) ? old : new Recording(key));
  }

  public Optional<Recorded> find(String container) {
    return Optional.ofNullable(recordings.get(container)).map(Recording::snapshot);
  }

  /** Gives up all that has been recorded, for another node to {@link #absorb}. */
  public List<Portion> handOver() {
    List<Portion> portions = new ArrayList<>();
    recordings.forEach(
        (container, recording) -> {
          if (recordings.remove(container, recording)) {
            portions.add(recording.toPortion(container));
          }
        });
    return portions;
  }

  public void absorb(Portion portion) {
    if (enabled) {
      of(portion.container(), KeyDefinition.fromJson(portion.key()), portion.definition())
          .absorb(portion);
    }
  }

  public void clear(String container) {
    recordings.remove(container);
  }

  public void clear() {
    recordings.clear();
  }
}
