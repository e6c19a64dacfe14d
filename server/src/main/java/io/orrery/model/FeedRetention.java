package io.orrery.model;

/** How long a container keeps superseded versions and deletes for its change feed. */
public record FeedRetention(long minutes) {
  private static final long DEFAULT_MINUTES = 60;
  private static final long MAX_MINUTES = 30 * 24 * 60;

  /** Reads the {@code changeFeedPolicy} of a container's definition. SDKs send 0 for "not set". */
  public static FeedRetention of(JsonObject container) {
    JsonObject policy = container.object("changeFeedPolicy").orElse(JsonObject.EMPTY);
    long minutes = policy.integer("retentionDuration").orElse(0L);
    if (minutes < 0 || minutes > MAX_MINUTES) {
      throw Failure.BAD_REQUEST.because(
          "changeFeedPolicy.retentionDuration must be from 0 to %d minutes.", MAX_MINUTES);
    }
    return new FeedRetention(minutes == 0 ? DEFAULT_MINUTES : minutes);
  }

  public long seconds() {
    return minutes * 60;
  }
}
