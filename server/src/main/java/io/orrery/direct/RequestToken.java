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
    text(0x01, "authorization");
    text(0x03, "x-ms-date");
    add(0x04, "x-ms-max-item-count", value -> Integer.toString(value.readIntLE()));
    text(0x05, "x-ms-session-token");
    text(0x06, "x-ms-continuation");
    text(0x09, "x-ms-documentdb-pre-trigger-include");
    text(0x0A, "x-ms-documentdb-post-trigger-include");
    choice(0x10, "x-ms-consistency-level", CONSISTENCY_LEVELS);
    flag(0x1E, "x-ms-documentdb-query-enable-scan");
    text(0x28, "x-ms-version");
    text(0x2B, "x-ms-documentdb-partitionkey");
    text(0x2C, "x-ms-documentdb-partitionkeyrangeid");
    text(0x35, "x-ms-documentdb-collection-rid");
    flag(0x3E, "x-ms-documentdb-script-enable-logging");
    text(0x3F, "a-im");
    flag(0x40, "x-ms-documentdb-populatequotainfo");
    flag(0x42, "x-ms-documentdb-populatequerymetrics");
    add(
        0x43,
        "x-ms-documentdb-responsecontinuationtokenlimitinkb",
        value -> Integer.toString(value.readIntLE()));
    flag(0x44, "x-ms-documentdb-populatepartitionstatistics");
    text(0x47, "if-modified-since");
    text(0x62, "x-ms-start-epk");
    text(0x63, "x-ms-end-epk");
    flag(0x73, "x-ms-cosmos-batch-atomic");
    flag(0x74, "x-ms-cosmos-batch-continue-on-error");
    choice(0x82, "prefer", PREFERENCES);
    text(0x9D, "x-ms-cosmos-intended-collection-rid");
    flag(0xA9, "x-ms-cosmos-populateindexmetrics");
    text(0xB2, "x-ms-cosmos-changefeed-wire-format-version");
    flag(0xC8, "x-ms-cosmos-query-optimisticdirectexecute");
    choice(0xBF, "x-ms-cosmos-priority-level", PRIORITIES);
    flag(0xC2, "x-ms-cosmos-populateindexmetrics-v2");
    add(0xDB, "x-ms-cosmos-throughput-bucket", value -> Integer.toString(value.readByte()));
  }

  /** Null for a token that means nothing to Orrery. */
  static @Nullable RequestToken of(int id) {
    return id < BY_ID.length ? BY_ID[id] : null;
  }

  private static void text(int id, String header) {
    add(id, header, value -> value.toString(UTF_8));
  }

  private static void flag(int id, String header) {
    add(id, header, value -> Boolean.toString(value.readBoolean()));
  }

  private static void choice(int id, String header, List<String> spellings) {
    add(
        id,
        header,
        value -> {
          int code = value.readUnsignedByte();
          return code < spellings.size() ? spellings.get(code) : "";
        });
  }

  private static void add(int id, String name, Function<ByteBuf, String> spelling) {
    for (Header header : Header.values()) {
      if (header.wireName().equals(name)) {
        BY_ID[id] = new RequestToken(header, spelling);
      }
    }
  }
}
