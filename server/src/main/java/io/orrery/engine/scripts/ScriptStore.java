package io.orrery.engine.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Names;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.SystemProperties;
import io.orrery.store.Cursor;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import io.orrery.store.StoreReader;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps containers' scripts.
 *
 * <pre>
 * key    the kind's tag, then the name in UTF-8
 * value  number (8), version (8), seconds (8), the definition as JSON
 * </pre>
 *
 * The table's first key, which has no suffix, holds the highest number given so far.
 */
public final class ScriptStore {
  private static final int HEADER_BYTES = 3 * Long.BYTES;

  private final StoreReader store;
  private final GroupCommitter committer;
  private final Clock clock;

  public ScriptStore(StoreReader store, GroupCommitter committer, Clock clock) {
    this.store = store;
    this.committer = committer;
    this.clock = clock;
  }

  public Optional<StoredScript> find(Container container, ScriptKind kind, String name) {
    return Optional.ofNullable(store.get(key(container, kind, name)))
        .map(value -> decode(container, kind, value));
  }

  public StoredScript existing(Container container, ScriptKind kind, String name) {
    return find(container, kind, name).orElseThrow(() -> notFound(kind, name));
  }

  public static RequestException notFound(ScriptKind kind, String name) {
    return Failure.NOT_FOUND.because("The %s '%s' does not exist.", kind, name);
  }

  public List<StoredScript> list(Container container, ScriptKind kind) {
    List<StoredScript> scripts = new ArrayList<>();
    byte[] end = Table.SCRIPTS.key(container.serial(), new byte[] {(byte) (kind.tag() + 1)});
    try (Cursor cursor = store.scan(key(container, kind, ""), end)) {
      while (cursor.next()) {
        scripts.add(decode(container, kind, cursor.value()));
      }
    }
    return scripts;
  }

  public StoredScript create(Container container, ScriptKind kind, JsonObject definition) {
    String name = Names.of(definition);
    return container.exclusively(
        () -> {
          checkAbsent(container, kind, name);
          if (list(container, kind).size() >= kind.limit()) {
            throw Failure.FORBIDDEN.because(
                "A container can have at most %d %ss. Delete one first.", kind.limit(), kind);
          }
          Draft draft = draftFor(container);
          return put(draft, container, kind, takeNumber(draft, container), definition);
        });
  }

  /**
   * Replaces a script, perhaps by one of another name.
   *
   * @param condition throws if the stored version must not be replaced
   */
  public StoredScript replace(
      Container container,
      ScriptKind kind,
      String name,
      JsonObject definition,
      Consumer<Stamp> condition) {
    String newName = Names.of(definition);
    return container.exclusively(
        () -> {
          StoredScript before = existing(container, kind, name);
          condition.accept(before.stamp());
          if (!newName.equals(name)) {
            checkAbsent(container, kind, newName);
          }
          Draft draft = draftFor(container);
          draft.delete(key(container, kind, name));
          return put(draft, container, kind, before.number(), definition);
        });
  }

  public void delete(Container container, ScriptKind kind, String name, Consumer<Stamp> condition) {
    container.exclusively(
        () -> {
          condition.accept(existing(container, kind, name).stamp());
          Draft draft = draftFor(container);
          draft.delete(key(container, kind, name));
          return draft.submit().join();
        });
  }

  private Draft draftFor(Container container) {
    Draft draft = committer.draft();
    container.ownership().fenceAsLeader(draft);
    return draft;
  }

  private void checkAbsent(Container container, ScriptKind kind, String name) {
    if (find(container, kind, name).isPresent()) {
      throw Failure.CONFLICT.because("The %s '%s' already exists.", kind, name);
    }
  }

  private static long takeNumber(Draft draft, Container container) {
    byte[] key = Table.SCRIPTS.start(container.serial());
    byte[] highest = draft.get(key);
    long number = 1 + (highest == null ? 0 : ByteBuffer.wrap(highest).getLong());
    draft.put(key, ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    return number;
  }

  private StoredScript put(
      Draft draft, Container container, ScriptKind kind, long number, JsonObject definition) {
    Stamp stamp = Stamp.next(clock);
    byte[] json = Json.toBytes(SystemProperties.strip(definition));
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + json.length);
    out.putLong(number).putLong(stamp.version()).putLong(stamp.seconds()).put(json);
    draft.put(key(container, kind, definition.requiredString("id")), out.array());
    draft.submit().join();
    return decode(container, kind, out.array());
  }

  private static StoredScript decode(Container container, ScriptKind kind, byte[] value) {
    ByteBuffer in = ByteBuffer.wrap(value);
    long number = in.getLong();
    var stamp = new Stamp(in.getLong(), in.getLong());
    var definition = (JsonObject) Json.parse(value, HEADER_BYTES, in.remaining());
    return new StoredScript(number, container.childRid(kind.ridKind(), number), stamp, definition);
  }

  private static byte[] key(Container container, ScriptKind kind, String name) {
    return Table.SCRIPTS.key(container.serial(), ((char) kind.tag() + name).getBytes(UTF_8));
  }
}
