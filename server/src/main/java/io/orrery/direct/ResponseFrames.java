package io.orrery.direct;

import static io.orrery.direct.TokenType.BYTE;
import static io.orrery.direct.TokenType.DOUBLE;
import static io.orrery.direct.TokenType.I64;
import static io.orrery.direct.TokenType.SMALL_STRING;
import static io.orrery.direct.TokenType.STRING;
import static io.orrery.direct.TokenType.U32;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.orrery.api.call.Response;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;

/** Writes the frames that the server sends. */
final class ResponseFrames {
  private static final int USUAL_TOKEN_BYTES = 512;

  private static final int PAYLOAD_PRESENT = 0x00;
  private static final int OWNER_NAME = 0x17;
  private static final int RANGE_ID = 0x21;
  private static final int TRANSPORT_ID = 0x35;
  private static final int SESSION_TOKEN = 0x3E;
  private static final int WRITE_QUORUM = 0x1E;
  private static final int REPLICA_COUNT = 0x1F;
  private static final int READ_REGIONS = 0x30;
  private static final int ITEM_LOCAL_LSN = 0x3C;

  /** The plain, quorum-acknowledged, globally committed and two local LSNs: on one node, equal. */
  private static final int[] LSNS = {0x13, 0x1A, 0x29, 0x3A, 0x3B};

  private record Token(int id, TokenType type) {}

  private static final Map<Header, Token> TOKENS = new EnumMap<>(Header.class);

  static {
    add(0x03, STRING, Header.CONTINUATION);
    add(0x04, STRING, Header.ETAG);
    add(0x0C, U32, Header.RETRY_AFTER_MS);
    add(0x0E, STRING, Header.RESOURCE_QUOTA);
    add(0x0F, STRING, Header.RESOURCE_USAGE);
    add(0x14, U32, Header.ITEM_COUNT);
    add(0x15, DOUBLE, Header.REQUEST_CHARGE);
    add(0x18, STRING, Header.OWNER_RID);
    add(0x1C, U32, Header.SUBSTATUS);
    add(0x25, STRING, Header.SCRIPT_LOG);
    add(0x28, STRING, Header.QUERY_METRICS);
    add(0x32, I64, Header.ITEM_LSN);
    add(0x44, STRING, Header.INDEX_UTILIZATION);
    add(0x66, BYTE, Header.REQUIRES_DISTRIBUTION);
  }

  private ResponseFrames() {}

  private static void add(int id, TokenType type, Header header) {
    TOKENS.put(header, new Token(id, type));
  }

  /** The answer to the frame that opens a connection. */
  static ByteBuf welcome(ByteBufAllocator allocator, RequestFrame hello) {
    int protocolVersion = 1;
    int idleSeconds = 3600;
    ByteBuf out = start(allocator.ioBuffer(), Response.OK, hello.activityId());
    U32.write(out, 0x00, protocolVersion);
    SMALL_STRING.write(out, 0x02, "Orrery");
    SMALL_STRING.write(out, 0x03, "1");
    U32.write(out, 0x04, idleSeconds);
    U32.write(out, 0x05, idleSeconds);
    return out.setIntLE(0, out.readableBytes());
  }

  /** An answer to no request: clients number theirs from 1. */
  static ByteBuf unasked(ByteBufAllocator allocator) {
    ByteBuf out = start(allocator.ioBuffer(), Response.NO_CONTENT, new UUID(0, 0));
    BYTE.write(out, PAYLOAD_PRESENT, 0);
    U32.write(out, TRANSPORT_ID, 0);
    return out.setIntLE(0, out.readableBytes());
  }

  static ByteBuf answer(ByteBufAllocator allocator, RequestFrame request, Response response) {
    byte[] body = response.body();
    ByteBuf out = allocator.ioBuffer(USUAL_TOKEN_BYTES + body.length);
    try {
      writeFrame(out, request, response);
    } catch (IllegalArgumentException tooLong) {
      out.release();
      String advice = "A response header passes Direct mode's 64 KB. Use gateway mode.";
      return answer(allocator, request, Response.error(Failure.RESPONSE_TOO_LARGE.because(advice)));
    }
    return body.length == 0 ? out : out.writeIntLE(body.length).writeBytes(body);
  }

  private static void writeFrame(ByteBuf out, RequestFrame request, Response response) {
    start(out, response.status(), request.activityId());
    BYTE.write(out, PAYLOAD_PRESENT, response.body().length == 0 ? 0 : 1);
    U32.write(out, TRANSPORT_ID, request.transportId());
    Headers headers = response.headers();
    headers.forEach(
        (header, value) -> {
          Token token = TOKENS.get(header);
          if (token != null) {
            token.type.write(out, token.id, value);
          }
        });
    headers.get(Header.OWNER_PATH).ifPresent(path -> STRING.write(out, OWNER_NAME, decoded(path)));
    writeReplicaState(out, request, headers);
    out.setIntLE(0, out.readableBytes());
  }

  private static ByteBuf start(ByteBuf out, int status, UUID activityId) {
    int lengthToFillIn = 0;
    Guids.write(out.writeIntLE(lengthToFillIn).writeIntLE(status), activityId);
    return out;
  }

  /**
   * Clients judge each answer to a read, errors too, by whether its replica has caught up. One that
   * reached no partition echoes the request's token, so that it is believed and not retried.
   */
  private static void writeReplicaState(ByteBuf out, RequestFrame request, Headers headers) {
    // A strong read takes an LSN of zero for a replica that is not ready.
    long lsn = Math.max(1, headers.get(Header.LSN).map(Long::parseLong).orElse(0L));
    for (int id : LSNS) {
      I64.write(out, id, lsn);
    }
    headers.get(Header.ITEM_LSN).ifPresent(itemLsn -> I64.write(out, ITEM_LOCAL_LSN, itemLsn));
    U32.write(out, WRITE_QUORUM, 1);
    U32.write(out, REPLICA_COUNT, 1);
    U32.write(out, READ_REGIONS, 0);
    STRING.write(out, RANGE_ID, headers.get(Header.RANGE_ID).orElse(request.range()));
    String session = headers.get(Header.SESSION_TOKEN).orElseGet(request::sessionToken);
    if (!session.isEmpty()) {
      // The client puts the range's id back in front.
      STRING.write(out, SESSION_TOKEN, session.substring(session.lastIndexOf(':') + 1));
    }
  }

  private static String decoded(String path) {
    return path.indexOf('%') < 0 ? path : String.join("/", ResourcePath.parse(path).segments());
  }
}
