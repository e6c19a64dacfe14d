package io.orrery.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.orrery.model.protocol.Consistency;
import io.orrery.model.protocol.Header;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request's token that stands for an HTTP header.
 *
 * @param spelling turns the token's bytes into the header's value
 */
record RequestToken(Header header, Function<ByteBuf, String> spelling) {
  private static final List<String> CONSISTENCY_LEVELS =
      Stream.of(Consistency.values()).map(Consistency::toString).toList();
  private static final List<String> PRIORITIES = List.of("", "High", "Low");
  private static final List<String> PREFERENCES = List.of("", "return=minimal");

  private static final @Nullable RequestToken[] BY_ID = new RequestToken[0x100];

  static {
    text(0x01, Header.AUTHORIZATION);
    text(0x03, Header.MS_DATE);
    add(0x04, Header.MAX_ITEM_COUNT, value -> Integer.toString(value.readIntLE()));
    text(0x05, Header.SESSION_TOKEN);
    text(0x06, Header.CONTINUATION);
    text(0x09, Header.PRE_TRIGGERS);
    text(0x0A, Header.POST_TRIGGERS);
    choice(0x10, Header.CONSISTENCY_LEVEL, CONSISTENCY_LEVELS);
    add(0x14, Header.TOKEN_EXPIRY, value -> Integer.toString(value.readIntLE()));
    text(0x28, Header.VERSION);
    text(0x2B, Header.PARTITION_KEY);
    text(0x2C, Header.RANGE_ID);
    text(0x35, Header.ROUTED_CONTAINER_RID);
    flag(0x3E, Header.SCRIPT_LOGGING);
    text(0x3F, Header.INCREMENTAL);
    flag(0x40, Header.POPULATE_QUOTA);
    flag(0x42, Header.POPULATE_QUERY_METRICS);
    flag(0x44, Header.POPULATE_PARTITION_STATISTICS);
    text(0x47, Header.IF_MODIFIED_SINCE);
    text(0x62, Header.START_HASH);
    text(0x63, Header.END_HASH);
    flag(0x73, Header.BATCH_ATOMIC);
    flag(0x74, Header.BATCH_CONTINUE_ON_ERROR);
    choice(0x82, Header.PREFER, PREFERENCES);
    text(0x9D, Header.INTENDED_CONTAINER_RID);
    flag(0xA9, Header.POPULATE_INDEX_METRICS);
    text(0xB2, Header.FEED_WIRE_FORMAT);
    choice(0xBF, Header.PRIORITY_LEVEL, PRIORITIES);
    flag(0xC2, Header.POPULATE_INDEX_METRICS_V2);
    flag(0xC8, Header.OPTIMISTIC_DIRECT_EXECUTION);
  }

  /** Null for a token that means nothing to Orrery. */
  static @Nullable RequestToken of(int id) {
    return id < BY_ID.length ? BY_ID[id] : null;
  }

  private static void text(int id, Header header) {
    add(id, header, value -> value.toString(UTF_8));
  }

  private static void flag(int id, Header header) {
    add(id, header, value -> Boolean.toString(value.readBoolean()));
  }

  private static void choice(int id, Header header, List<String> spellings) {
    add(
        id,
        header,
        value -> {
          int code = value.readUnsignedByte();
          return code < spellings.size() ? spellings.get(code) : "";
        });
  }

  private static void add(int id, Header header, Function<ByteBuf, String> spelling) {
    BY_ID[id] = new RequestToken(header, spelling);
  }
}
