package io.orrery.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ReplicaPath;
import io.orrery.model.protocol.ResourceId;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A request's frame, without its payload. */
final class RequestFrame {
  private static final int RID = 0x00;
  private static final int PAYLOAD_PRESENT = 0x02;
  private static final int MATCH = 0x08;
  private static final int REPLICA_PATH = 0x13;
  private static final int TRANSPORT_ID = 0x4D;

  /** In the frame that opens a connection, ids mean other things. */
  private static final int USER_AGENT = 0x02;

  private final int resourceCode;
  private final int operationCode;
  private final UUID activityId;
  private final Headers headers = new Headers();
  private final Map<ResourceType, String> names = new EnumMap<>(ResourceType.class);
  private byte[] rid = {};
  private boolean hasPayload;
  private String match = "";
  private String range = ReplicaPath.MASTER;
  private int transportId;
  private String userAgent = "";

  /** Reads all of a frame but its length. */
  RequestFrame(ByteBuf in) {
    resourceCode = in.readUnsignedShortLE();
    operationCode = in.readUnsignedShortLE();
    activityId = Guids.read(in);
    while (in.isReadable()) {
      int id = in.readUnsignedShortLE();
      ByteBuf value = TokenType.read(in).readValue(in);
      if (!opensConnection()) {
        accept(id, value);
      } else if (id == USER_AGENT) {
        userAgent = value.toString(UTF_8);
      }
    }
  }

  private void accept(int id, ByteBuf value) {
    switch (id) {
      case RID -> rid = ByteBufUtil.getBytes(value);
      case PAYLOAD_PRESENT -> hasPayload = value.readBoolean();
      case MATCH -> match = value.toString(UTF_8);
      case REPLICA_PATH -> range = ReplicaPath.rangeIn(value.toString(UTF_8));
      case TRANSPORT_ID -> transportId = value.readIntLE();
      default -> acceptHeaderOrName(id, value);
    }
  }

  private void acceptHeaderOrName(int id, ByteBuf value) {
    RequestToken token = RequestToken.of(id);
    if (token != null) {
      headers.set(token.header(), token.spelling().apply(value));
      return;
    }
    ResourceType named = ResourceType.namedBy(id);
    if (named != null) {
      names.put(named, value.toString(UTF_8));
    }
  }

  boolean opensConnection() {
    return resourceCode == 0 && operationCode == 0;
  }

  /** Only the frame that opens a connection has one. */
  String userAgent() {
    return userAgent;
  }

  boolean hasPayload() {
    return hasPayload;
  }

  UUID activityId() {
    return activityId;
  }

  /** By which the client pairs an answer with its request. */
  int transportId() {
    return transportId;
  }

  /** The id of the range that the client sent this to. */
  String range() {
    return range;
  }

  String sessionToken() {
    return headers.get(Header.SESSION_TOKEN).orElse("");
  }

  Request toRequest(byte[] body, Request.Origin origin, String agent) {
    Operation operation = Operation.of(operationCode);
    Header flag = operation.flag();
    if (flag != null) {
      headers.set(flag, "true");
    }
    headers.set(operation.verb() == Verb.GET ? Header.IF_NONE_MATCH : Header.IF_MATCH, match);
    headers.set(Header.ACTIVITY_ID, activityId.toString()).set(Header.USER_AGENT, agent);
    // What is routed by its key is served by the key's present owner, even through a retired range.
    // On a 410/1002 the Java SDK would fail a write, and run a query once for each child.
    boolean scoped = headers.has(Header.PARTITION_KEY) || headers.has(Header.RANGE_ID);
    if (!scoped && !range.equals(ReplicaPath.MASTER)) {
      headers.set(Header.RANGE_ID, range);
    }
    return new Request(operation.verb(), path(operation), "", headers, body, origin);
  }

  private ResourcePath path(Operation operation) {
    ResourceType type = ResourceType.of(resourceCode);
    List<String> segments = new ArrayList<>(6);
    addOwners(type, segments);
    segments.add(type.segment());
    if (!operation.addressesFeed()) {
      segments.add(idOf(type));
    }
    return new ResourcePath(segments);
  }

  private void addOwners(ResourceType type, List<String> segments) {
    ResourceType owner = type.owner();
    if (owner != null) {
      addOwners(owner, segments);
      segments.add(owner.segment());
      segments.add(idOf(owner));
    }
  }

  /** A request by name may carry a rid as well, which is then only what the client has cached. */
  private String idOf(ResourceType type) {
    if (names.isEmpty() && rid.length >= type.ridBytes()) {
      return ResourceId.encode(Arrays.copyOf(rid, type.ridBytes()));
    }
    String name = names.get(type);
    if (name == null) {
      throw Failure.BAD_REQUEST.because("The request names nothing under /%s.", type.segment());
    }
    return name;
  }
}
