package io.orrery.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.partition.KeyHash;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The bytes of docs/storage.md. A failure here means a new format version, and a migration. */
class StoredFormatTest {
  private static final LogicalKey KEY =
      new LogicalKey(PartitionKey.parse("[\"é\",1.5,{}]"), KeyHash.parse("1A00FF"));
  private static final String ADDRESS = "1a00ffff 0000 03 73 0002 c3a9 64 3ff8000000000000 75 6964";
  private static final LogPosition POSITION = new LogPosition(3, 260, 1);
  private static final String POSITION_BYTES = "00000003 0000000000000104 00000001";

  @Test
  void anItemsKey() {
    assertBytes(ItemAddress.of(KEY, "id").storeKey(258), "64 00000102 69" + ADDRESS);
    assertThat(ItemAddress.wrap(hex(ADDRESS)).key()).isEqualTo(KEY);
  }

  @Test
  void aStoredItem() {
    StoredItem item =
        StoredItem.of(7, new Stamp(-2, 256), 60, "{\"a\":1}".getBytes(UTF_8), "}".getBytes(UTF_8));
    item.placeAt(POSITION);

    assertBytes(
        item.bytes(),
        POSITION_BYTES
            + "0000000000000007 fffffffffffffffe 0000000000000100 0000003c 7b2261223a317d");
    assertThat(item.stamp().etag()).isEqualTo("\"00000000-0000-0100-ffff-fffffffffffe\"");
  }

  @Test
  void aLogEntry() {
    var entry =
        new LogEntry(
            POSITION, LogEntry.Kind.DELETE, 256, 7, -1, POSITION, ItemAddress.of(KEY, "id"));
    byte[] key = POSITION.keyIn(StoreKeys.Table.LOG, 258);

    assertBytes(key, "64 00000102 6c" + POSITION_BYTES);
    assertBytes(
        entry.encode(), "02 0000000000000100 0000000000000007 ffffffff" + POSITION_BYTES + ADDRESS);
    assertThat(LogEntry.decode(key, entry.encode())).isEqualTo(entry);
  }

  @Test
  void aRangesCounters() {
    assertBytes(RangeCounters.storeKey(258, 3), "64 00000102 72 0000000000000003");
    assertBytes(
        new RangeCounters(1, 2, new Size(3, 4)).encode(),
        "0000000000000001 0000000000000002 0000000000000003 0000000000000004");
  }

  @Test
  void keysSortByHashWhateverTheirLength() {
    List<String> hashes = List.of("", "00", "0000", "0001", "00FF", "01", "0100", "3F");
    List<byte[]> sorted = new ArrayList<>();
    for (String text : hashes) {
      KeyHash hash = KeyHash.parse(text);
      sorted.add(PartitionAddress.bound(hash));
      sorted.add(ItemAddress.of(new LogicalKey(KEY.value(), hash), "id").bytes());
    }
    assertThat(sorted).isSortedAccordingTo(Arrays::compareUnsigned);
  }

  private static void assertBytes(byte[] actual, String expected) {
    assertThat(HexFormat.of().formatHex(actual)).isEqualTo(expected.replace(" ", ""));
  }

  private static byte[] hex(String spaced) {
    return HexFormat.of().parseHex(spaced.replace(" ", ""));
  }
}
