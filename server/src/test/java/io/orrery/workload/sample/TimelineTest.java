package io.orrery.workload.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineTest {
  private static final LocalDateTime START = LocalDateTime.of(2025, 3, 1, 0, 0);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "uuuu-MM-dd | 10 | false",
        "dd.MM.uuuu | 10 | false",
        "dd/MM/uuuu | 10 | true",
        "M/d/uuuu | 10 | true",
        "dd/MM/uuuu | 40 | false",
        "M/d/uuuu | 40 | false",
        "d MMM uuuu | 40 | false",
        "dd-MMM-uuuu | 40 | false",
        "MMMM d, uuuu | 70 | false"
      })
  void daysMeanTheSameInEverySpelling(String spelling, int days, boolean ambiguous) {
    Timeline timeline = timeline(spelling, Duration.ofDays(1), days);

    assertThat(timeline.first()).isEqualTo(START.toInstant(ZoneOffset.UTC));
    assertThat(timeline.span()).isEqualTo(Duration.ofDays(days - 1L));
    assertThat(timeline.ambiguous()).isEqualTo(ambiguous);
  }

  @Test
  void afternoonsFollowMornings() {
    assertThat(timeline("M/d/uuuu h:mm a", Duration.ofHours(1), 24).rises()).isTrue();
  }

  private static Timeline timeline(String spelling, Duration step, int count) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(spelling, Locale.ENGLISH);
    return Timeline.of(
            Stream.iterate(START, time -> time.plus(step))
                .limit(count)
                .<JsonValue>map(time -> new JsonString(format.format(time)))
                .toList())
        .orElseThrow();
  }
}
