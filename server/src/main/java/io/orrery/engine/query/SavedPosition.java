package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A position as a token holds it: creation number, row, and ORDER BY values. Values too long for a
 * token are replaced by the place in the log of the item version that has them.
 */
final class SavedPosition {
  private SavedPosition() {}

  static JsonValue save(Position position, ItemAddress address, Scan scan) {
    // Each key is wrapped in an array, which is empty if the key is undefined.
    JsonValue keys = JsonArray.copyOf(position.keys().stream().map(JsonArray::of).toList());
    if (Json.toBytes(keys).length > Continuation.MAX_STATE_BYTES) {
      LogPosition version = scan.view().stored(address).orElseThrow().position();
      keys = Continuation.field(version.write(ByteBuffer.allocate(LogPosition.BYTES)).array());
    }
    return JsonArray.of(JsonNumber.of(position.number()), JsonNumber.of(position.row()), keys);
  }

  static Position restore(JsonValue saved, Scan scan) {
    long number = Continuation.count(saved.get(0));
    int row = (int) Math.min(Continuation.count(saved.get(1)), Integer.MAX_VALUE);
    List<JsonValue> keys =
        saved.get(2) instanceof JsonArray wrapped
            ? wrapped.elements().stream().map(key -> key.get(0)).toList()
            : keysOf(version(Continuation.bytes(saved.get(2)), number, scan.view()), row, scan);
    BoundQuery query = scan.query();
    if (keys.size() != (query.isOrdered() ? query.sortDirections().size() : 0)) {
      throw Continuation.damaged();
    }
    return new Position(keys, number, row);
  }

  private static StoredItem version(byte[] place, long number, ContainerView view) {
    if (place.length != LogPosition.BYTES) {
      throw Continuation.damaged();
    }
    LogPosition position = LogPosition.read(ByteBuffer.wrap(place));
    int serial = view.container().serial();
    return Optional.ofNullable(view.snapshot().get(position.keyIn(Table.VERSIONS, serial)))
        .map(StoredItem::wrap)
        .or(
            () ->
                Optional.ofNullable(view.snapshot().get(Table.ORDER.key(serial, number)))
                    .flatMap(address -> view.stored(ItemAddress.wrap(address))))
        .filter(item -> item.position().equals(position))
        .orElseThrow(
            () ->
                Failure.BAD_REQUEST.because(
                    "The continuation token has expired: the item at which it stopped changed"
                        + " long ago. Run the query again."));
  }

  private static List<JsonValue> keysOf(StoredItem item, int row, Scan scan) {
    List<Position> found = new ArrayList<>();
    new Sorter(scan, null, 1).positionsOf(item, scan.valueOf(item), found::add);
    if (found.isEmpty()) {
      throw Continuation.damaged();
    }
    return found.get(Math.min(row, found.size() - 1)).keys();
  }
}
