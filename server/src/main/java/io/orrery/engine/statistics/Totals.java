package io.orrery.engine.statistics;

/** All the use of a physical partition since it was made or the server started. */
public record Totals(double ru, long requests, long throttled) {
  static final Totals NONE = new Totals(0, 0, 0);

  Totals plus(Totals other) {
    return new Totals(ru + other.ru, requests + other.requests, throttled + other.throttled);
  }
}
