package io.orrery.api.items.batch;

import static io.orrery.testing.TestServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The .NET SDK's batches, spelled out in hex from its published layout, not written by Orrery. */
class HybridRowBatchTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String SEGMENT = "81 f0d8ff7f 01 0a000000";
  private static final String OPERATION = "81 7054e17f";
  private static final String RESULT = "81 7154e17f";
  private static final String ITEM_TYPE = "02000000";
  private static final String MINIMAL = "03 0c";

  private static final TestServer SERVER = new TestServer();

  private final BatchCodec codec = new HybridRowBatchCodec();
  private final ContainerClient container = SERVER.newContainer("/port");

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void aResultMatchesThePublishedRecord() {
    assertThat(codec.encode(List.of(new BatchResult.Done(200, 1.0, null, null))))
        .isEqualTo(
            hex(
                SEGMENT
                    + "81F1D8FF7F 18000000 700EF9E6"
                    + "817154E17F 03 C8000000 00000000 1006 000000000000F03F"));
  }

  @Test
  void aThrottledResultSaysHowLongToWait() {
    var throttled = Failure.THROTTLED.because("wait").withRetryAfter(Duration.ofMillis(300));

    assertThat(codec.encode(List.of(new BatchResult.Failed(throttled, 0))))
        .isEqualTo(stream(RESULT + "03 ad010000 800c0000 0b05 2c010000 1006 0000000000000000"));
  }

  @Test
  void everyFieldOfAnOperationIsReadOrSkipped() {
    String longBody = "{\"id\":\"é\",\"fill\":\"" + "x".repeat(280) + "\"}";
    String row =
        (OPERATION
                + "7f 05000000"
                + ITEM_TYPE
                + text("['genoa']")
                + "02 3f00"
                + text("é")
                + "01 ff")
            + ("ad02" + HEX.formatHex(longBody.getBytes(UTF_8)))
            + ("14 08" + text("Default") + "14 09" + text("'1'") + "14 0a" + text("'2'"))
            + ("07 0b 3c000000" + "14 10 6e6577" + text("unknown") + MINIMAL);

    assertThat(codec.decode(stream(row)))
        .containsExactly(
            new BatchEntry(
                BatchEntry.Type.REPLACE,
                "[\"genoa\"]",
                "é",
                Json.parse(longBody),
                "\"1\"",
                "\"2\"",
                true));
  }

  @Test
  void aTransactionRunsEveryKindOfOperation() {
    Reply reply =
        transaction(
            OPERATION + "43 00000000" + ITEM_TYPE + text("{'id':'a','port':'genoa'}"),
            OPERATION + "43 14000000" + ITEM_TYPE + text("{'id':'b','port':'genoa'}") + MINIMAL,
            OPERATION
                + "53 05000000"
                + ITEM_TYPE
                + text("a")
                + text("{'id':'a','port':'genoa','n':1}"),
            OPERATION
                + "53 01000000"
                + ITEM_TYPE
                + text("a")
                + text("{'operations':[{'op':'incr','path':'/n','value':2}]}"),
            OPERATION + "13 04000000" + ITEM_TYPE + text("b"),
            OPERATION + "13 02000000" + ITEM_TYPE + text("a"));

    assertThat(reply.status()).isEqualTo(200);
    assertThat(statuses(reply)).containsExactly(201, 201, 200, 200, 204, 200);
    Reply stored = container.readItem(PartitionKey.parse("[\"genoa\"]"), "a", new Headers()).join();
    assertThat(stored.json().integer("n")).contains(3L);
    int length = stored.body().length;
    assertThat(reply.body())
        .endsWith(
            hex(
                ("0f c8000000 00000000" + text(stored.json().requiredString("_etag")))
                    + "%02x%02x".formatted(length & 0x7f | 0x80, length >> 7)
                    + (HEX.formatHex(stored.body()) + "1006 000000000000f03f")));
  }

  @Test
  void aFailedTransactionNamesItsCulpritAndStoresNothing() {
    String create = OPERATION + "43 00000000" + ITEM_TYPE + text("{'id':'a','port':'genoa'}");

    Reply reply = transaction(create, create);

    assertThat(reply.status()).isEqualTo(207);
    assertThat(statuses(reply)).containsExactly(424, 409);
    assertThat(SERVER.live(container).layout().size().items()).isZero();
  }

  @Test
  void bulkCarriesOnPastAFailure() {
    SERVER.create(container, json("{'id':'a','port':'genoa'}"));
    String create = OPERATION + "47 00000000" + ITEM_TYPE;
    Headers bulk =
        new Headers().set(Header.RANGE_ID, "0").set(Header.BATCH_CONTINUE_ON_ERROR, "True");

    Reply reply =
        send(
            bulk,
            stream(
                create + text("['genoa']") + text("{'id':'a','port':'genoa'}"),
                create + text("['bari']") + text("{'id':'a','port':'bari'}")));

    assertThat(statuses(reply)).containsExactly(409, 201);
  }

  @Test
  void binaryJsonIsRefusedWithTheSettingThatCausedIt() {
    assertThat(transaction(OPERATION + "43 00000000" + ITEM_TYPE + "02 80e8").errorMessage())
        .contains("AZURE_COSMOS_BINARY_ENCODING_ENABLED");
  }

  @Test
  void damageIsARefusalAndNeverAFault() {
    String row =
        OPERATION + "57 05000000" + ITEM_TYPE + text("[1]") + text("a") + text("{}") + MINIMAL;
    byte[] whole = stream(row);
    for (int end = hex(SEGMENT).length + 1; end < whole.length; end++) {
      byte[] cut = Arrays.copyOf(whole, end);
      assertThatThrownBy(() -> codec.decode(cut)).isInstanceOf(RequestException.class);
      byte[] flipped = whole.clone();
      flipped[end] ^= 0x40;
      assertThatThrownBy(() -> codec.decode(flipped)).isInstanceOf(RequestException.class);
    }
    var random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] changed = hex(row);
      changed[random.nextInt(changed.length)] = (byte) random.nextInt();
      try {
        assertThat(codec.decode(stream(HEX.formatHex(changed)))).hasSize(1);
      } catch (RequestException refusal) {
        assertThat(refusal.failure()).isEqualTo(Failure.BAD_REQUEST);
      }
    }
  }

  private Reply transaction(String... rows) {
    Headers headers =
        new Headers().set(Header.PARTITION_KEY, "[\"genoa\"]").set(Header.BATCH_ATOMIC, "True");
    return send(headers, stream(rows));
  }

  private Reply send(Headers headers, byte[] body) {
    var docs =
        ResourcePath.container(TestServer.DATABASE, container.name().container()).child("docs");
    return SERVER.client().send(Verb.POST, docs, headers.set(Header.IS_BATCH, "True"), body).join();
  }

  private static List<Integer> statuses(Reply reply) {
    return HybridRow.readStream(reply.body(), 0x7FE1_5471).stream()
        .map(row -> row.getInt(row.position() + 1))
        .toList();
  }

  private static byte[] stream(String... rows) {
    var stream = new StringBuilder(SEGMENT);
    for (String row : rows) {
      var crc = new CRC32();
      crc.update(hex(row));
      stream.append("81 f1d8ff7f" + int32(hex(row).length) + int32((int) crc.getValue()) + row);
    }
    return hex(stream.toString());
  }

  private static String int32(int value) {
    return HEX.toHexDigits(Integer.reverseBytes(value));
  }

  /** A field of under 128 bytes, in which single quotes stand for double ones. */
  private static String text(String value) {
    byte[] utf8 = value.replace('\'', '"').getBytes(UTF_8);
    return HEX.toHexDigits((byte) utf8.length) + HEX.formatHex(utf8);
  }

  private static byte[] hex(String spaced) {
    return HEX.parseHex(spaced.replace(" ", ""));
  }
}
