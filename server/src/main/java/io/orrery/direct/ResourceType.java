package io.orrery.direct;

import io.orrery.model.Failure;
import org.jspecify.annotations.Nullable;

/** The kinds of resource that a frame can address, and where each lies in a path. */
enum ResourceType {
  DATABASE(0x01, 0x15, "dbs", null),
  CONTAINER(0x02, 0x16, "colls", DATABASE),
  ITEM(0x03, 0x17, "docs", CONTAINER),
  USER(0x05, 0x19, "users", DATABASE),
  PERMISSION(0x06, 0x1A, "permissions", USER),
  PROCEDURE(0x07, 0x1B, "sprocs", CONTAINER),
  CONFLICT(0x08, 0x20, "conflicts", CONTAINER),
  TRIGGER(0x09, 0x1D, "triggers", CONTAINER),
  FUNCTION(0x0A, 0x1C, "udfs", CONTAINER);

  private static final ResourceType[] ALL = values();

  private final int code;
  private final int nameToken;
  private final String segment;
  private final @Nullable ResourceType owner;

  ResourceType(int code, int nameToken, String segment, @Nullable ResourceType owner) {
    this.code = code;
    this.nameToken = nameToken;
    this.segment = segment;
    this.owner = owner;
  }

  static ResourceType of(int code) {
    for (ResourceType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    throw Failure.BAD_REQUEST.because("The Direct mode resource type 0x%X is not supported.", code);
  }

  /** The type whose name a token holds, if it holds one. */
  static @Nullable ResourceType namedBy(int token) {
    for (ResourceType type : ALL) {
      if (type.nameToken == token) {
        return type;
      }
    }
    return null;
  }

  String segment() {
    return segment;
  }

  @Nullable ResourceType owner() {
    return owner;
  }

  /** A rid begins with its owner's, which is half as long. */
  int ridBytes() {
    return owner == null ? 4 : 2 * owner.ridBytes();
  }
}
