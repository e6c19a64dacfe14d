package io.orrery.diagnose.findings;

import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.model.JsonArray;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A large logical partition.
 *
 * @param share of the 20 GB that it may hold
 * @param bytesPerDay its growth between its first and last sizes in the log, if there are two
 * @param fullOn the day on which it reaches 20 GB at that rate, if within a century
 */
public record KeySize(
    JsonArray key,
    long bytes,
    double share,
    boolean atRisk,
    @Nullable Long bytesPerDay,
    @Nullable String fullOn) {
  private static final double CENTURY_DAYS = 36_500;

  static KeySize of(LargeKey large) {
    Optional<String> day =
        large
            .daysLeft()
            .filter(days -> days < CENTURY_DAYS && !large.isFull())
            .map(
                days ->
                    Instant.ofEpochSecond(
                        large.second() + (long) (days * Duration.ofDays(1).toSeconds())))
            .map(instant -> LocalDate.ofInstant(instant, ZoneOffset.UTC).toString());
    return new KeySize(
        large.key().toJson(),
        large.bytes(),
        Figures.rounded(large.shareOfLimit(), 3),
        large.isAtRisk(),
        large.bytesPerDay() == null ? null : Math.round(large.bytesPerDay()),
        day.orElse(null));
  }
}
