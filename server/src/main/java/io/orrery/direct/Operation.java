package io.orrery.direct;

import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import org.jspecify.annotations.Nullable;

/** RNTBD's operations, each with the verb and the header by which HTTP says the same. */
enum Operation {
  CREATE(Verb.POST, null),
  PATCH(Verb.PATCH, null),
  READ(Verb.GET, null),
  READ_FEED(Verb.GET, null),
  DELETE(Verb.DELETE, null),
  REPLACE(Verb.PUT, null),
  EXECUTE(Verb.POST, null),
  QUERY(Verb.POST, Header.IS_QUERY),
  UPSERT(Verb.POST, Header.IS_UPSERT),
  BATCH(Verb.POST, Header.IS_BATCH);

  private final Verb verb;
  private final @Nullable Header flag;

  Operation(Verb verb, @Nullable Header flag) {
    this.verb = verb;
    this.flag = flag;
  }

  static Operation of(int code) {
    return switch (code) {
      case 0x01 -> CREATE;
      case 0x02 -> PATCH;
      case 0x03 -> READ;
      case 0x04 -> READ_FEED;
      case 0x05 -> DELETE;
      case 0x06 -> REPLACE;
      case 0x08 -> EXECUTE;
      case 0x0F -> QUERY;
      case 0x13 -> UPSERT;
      case 0x25 -> BATCH;
      default ->
          throw Failure.METHOD_NOT_ALLOWED.because(
              "The Direct mode operation 0x%X is not supported.", code);
    };
  }

  Verb verb() {
    return verb;
  }

  @Nullable Header flag() {
    return flag;
  }

  /** Whether it is addressed to a feed, such as a container's items, and not to one resource. */
  boolean addressesFeed() {
    return this == READ_FEED || (verb == Verb.POST && this != EXECUTE);
  }
}
