package io.orrery.trust.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.call.Response;
import io.orrery.direct.DirectTransport;
import io.orrery.http.HttpTransport;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.WorkloadWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.zip.CRC32;

/**
 * The parsers, each with its way in. An input is also sent with its lengths and checksums put
 * right, since chance would never get past them.
 */
enum Parser {
  SQL(Seeds::queries, Parser::sql),
  HTTP(() -> Seeds.listed("http"), Parser::http),
  RNTBD(Seeds::frames, Parser::rntbd),
  HYBRID_ROW(Seeds::rows, Parser::hybridRow),
  TOKENS(Seeds::tokens, Parser::token),
  PATCH(() -> Seeds.listed("patch"), Parser::patch),
  WORKLOAD(() -> Seeds.listed("workload"), (subject, input) -> workload(input));

  private static final List<String> PAGED_QUERIES =
      List.of(
          "SELECT * FROM c",
          "SELECT * FROM c ORDER BY c.n",
          "SELECT COUNT(1) AS a, AVG(c.n) AS b, SUM(c.n) AS c, MAX(c.n) AS d FROM c",
          "SELECT c.n, COUNT(1) AS a FROM c GROUP BY c.n");

  private final Supplier<List<String>> seeds;
  private final BiConsumer<Subject, byte[]> way;

  Parser(Supplier<List<String>> seeds, BiConsumer<Subject, byte[]> way) {
    this.seeds = seeds;
    this.way = way;
  }

  List<String> seeds() {
    return seeds.get();
  }

  /** Throws unless the input is served or cleanly refused. */
  void feed(Subject subject, byte[] input) {
    way.accept(subject, input);
    subject.check();
  }

  private static void sql(Subject subject, byte[] input) {
    String text = new String(input, UTF_8);
    query(subject, text, new Headers().set(Header.IS_QUERY_PLAN, "true"));
    Headers paged =
        new Headers().set(Header.MAX_ITEM_COUNT, 1).set(Header.POPULATE_INDEX_METRICS, "true");
    query(subject, text, paged)
        .headers()
        .get(Header.CONTINUATION)
        .ifPresent(token -> query(subject, text, new Headers().set(Header.CONTINUATION, token)));
  }

  private static Response query(Subject subject, String text, Headers headers) {
    byte[] body = Json.toBytes(SqlQuery.of(text).toJson());
    return subject.send(Verb.POST, Subject.ITEMS, headers.set(Header.IS_QUERY, "true"), body);
  }

  private static void http(Subject subject, byte[] input) {
    String[] parts = new String(input, ISO_8859_1).split("\n\n", 2);
    String body = parts.length == 2 ? parts[1] + "\n\n" : "";
    body = body.replace("\n", "\r\n");
    String length = parts[0].contains("chunked") ? "" : "\ncontent-length: " + body.length();
    String head = parts[0] + length + "\n\n";
    subject.connect(
        (service, pipeline) -> new HttpTransport(service).install(pipeline, false),
        (head.replace("\n", "\r\n") + body).getBytes(ISO_8859_1));
  }

  private static void rntbd(Subject subject, byte[] input) {
    int brace = new String(input, ISO_8859_1).indexOf("\n{");
    int frame = brace < 0 ? input.length : brace;
    ByteBuffer framed =
        littleEndian(input.length + (brace < 0 ? 4 : 8)).putInt(frame + 4).put(input, 0, frame);
    if (brace >= 0) {
      framed.putInt(input.length - frame).put(input, frame, input.length - frame);
    }
    for (byte[] bytes : List.of(input, framed.array())) {
      subject.connect((service, pipeline) -> new DirectTransport(service).install(pipeline), bytes);
    }
  }

  private static void hybridRow(Subject subject, byte[] input) {
    String start = Seeds.bytes("81 f0d8ff7f 01 0a000000 81 f1d8ff7f");
    String text = new String(input, ISO_8859_1);
    byte[] row = (Seeds.bytes("81 7054e17f") + text).getBytes(ISO_8859_1);
    ByteBuffer stream =
        littleEndian(start.length() + 8 + row.length).put(start.getBytes(ISO_8859_1));
    stream.putInt(row.length).putInt(checksum(row)).put(row);
    for (byte[] body : List.of((start + text).getBytes(ISO_8859_1), stream.array())) {
      subject.send(Verb.POST, Subject.ITEMS, keyed().set(Header.IS_BATCH, "true"), body);
    }
  }

  private static void token(Subject subject, byte[] input) {
    if (input.length > 0) {
      resume(subject, input);
      String text = new String(input, ISO_8859_1);
      query(subject, PAGED_QUERIES.get(0), new Headers().set(Header.CONTINUATION, text));
    }
  }

  /** Resumes the query that the first byte picks, from a sound token that holds the rest. */
  private static void resume(Subject subject, byte[] input) {
    String text = PAGED_QUERIES.get(Math.floorMod(input[0], PAGED_QUERIES.size()));
    BoundQuery query = BoundQuery.of(SqlQuery.of(text));
    String owner =
        subject.containerRid()
            + List.of(
                query.isStreamable(), query.isGrouped(), query.hasGroupBy(), query.isDistinct())
            + query.sortDirections();
    String state = new String(input, 1, input.length - 1, ISO_8859_1);
    ByteBuffer token =
        ByteBuffer.allocate(4 + state.length())
            .putInt(checksum(("\1" + owner + state).getBytes(ISO_8859_1)))
            .put(state.getBytes(ISO_8859_1));
    String encoded = Base64.getUrlEncoder().encodeToString(token.array());
    query(subject, text, new Headers().set(Header.CONTINUATION, encoded));
  }

  private static void patch(Subject subject, byte[] input) {
    subject.send(Verb.PATCH, Subject.ITEMS + "/a", keyed(), input);
  }

  private static void workload(byte[] input) {
    try {
      WorkloadWriter.toJson(WorkloadReader.parse(new String(input, UTF_8), "workload"));
    } catch (RequestException refusal) {
      assertThat(refusal.failure()).isEqualTo(Failure.BAD_REQUEST);
    }
  }

  private static Headers keyed() {
    return new Headers().set(Header.PARTITION_KEY, Subject.KEY);
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int checksum(byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
