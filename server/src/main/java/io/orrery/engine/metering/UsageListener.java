package io.orrery.engine.metering;

/** Told of all metered work, on the request's own thread: it must be quick and never block. */
public interface UsageListener {

  /** A request was let in. One that visits several partitions is admitted on each. */
  default void admitted(Target target, long nowMillis) {}

  /** Work was charged. The units are those that count against the budget, after any load scale. */
  void charged(Target target, double scaledRu, long nowMillis);

  void throttled(Target target, long nowMillis);
}
