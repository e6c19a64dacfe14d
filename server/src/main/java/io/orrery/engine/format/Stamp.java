package io.orrery.engine.format;

import java.time.Clock;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** What marks one version of a resource: its {@code _etag} and its {@code _ts}. */
public record Stamp(long version, long seconds) {

  public static Stamp next(Clock clock) {
    return new Stamp(ThreadLocalRandom.current().nextLong(), clock.millis() / 1000);
  }

  /** The entity tag, of which the quotes are a part. */
  public String etag() {
    return '"' + bareEtag() + '"';
  }

  public String bareEtag() {
    return new UUID(seconds, version).toString();
  }

  /** Whether an If-Match or If-None-Match value names this version. */
  public boolean matches(String condition) {
    return condition.equals("*") || condition.equals(etag()) || condition.equals(bareEtag());
  }
}
