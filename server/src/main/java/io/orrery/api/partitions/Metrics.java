package io.orrery.api.partitions;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.statistics.Layouts;
import io.orrery.engine.statistics.Statistics;
import io.orrery.engine.statistics.Totals;
import io.orrery.model.protocol.Header;
import io.orrery.partition.report.RangeFigures;
import io.orrery.partition.report.Use;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Every physical partition's figures, for Prometheus. They hold no key values. */
public final class Metrics {
  private static final String PREFIX = "orrery_partition_";
  private static final int PEAK_SECONDS = 60;

  private final List<Row> rows = new ArrayList<>();
  private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

  private record Row(Labels labels, RangeFigures range, Use recent, Totals totals) {}

  private Metrics() {}

  public static Response scrape(Call call) {
    var metrics = new Metrics();
    for (Container container : call.engine().catalog().containers()) {
      metrics.addRows(container, call.engine().statistics());
    }
    return Response.of(Response.OK, metrics.text())
        .with(Header.CONTENT_TYPE, PrometheusTextFormatWriter.CONTENT_TYPE);
  }

  private void addRows(Container container, Statistics statistics) {
    Labels owner =
        Labels.of("database", container.database().name(), "container", container.name());
    for (RangeFigures range : Layouts.of(container).ranges()) {
      rows.add(
          new Row(
              owner.add("range", Integer.toString(range.id())),
              range,
              statistics.use(container, range.id(), PEAK_SECONDS),
              statistics.totals(container, range.id())));
    }
  }

  private byte[] text() {
    gauge("size_bytes", "Data held, times the storage scale", row -> (double) row.range.bytes());
    gauge("items", "Items held", row -> (double) row.range.items());
    gauge("budget_ru", "Request units allowed a second", row -> row.range.budget());
    gauge("peak_ru", "Most units spent in a second of the last 60", row -> row.recent.peakRu());
    gauge("peak_ratio", "That peak as a share of the budget", row -> row.recent.peakShare());
    counter("ru", "Request units spent, times the load scale", row -> row.totals.ru());
    counter("requests", "Requests admitted", row -> (double) row.totals.requests());
    counter("throttled", "Requests answered with 429", row -> (double) row.totals.throttled());
    var out = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create()
          .write(out, metrics.build(), EscapingScheme.UNDERSCORE_ESCAPING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private void gauge(String name, String help, ToDoubleFunction<Row> value) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    for (Row row : rows) {
      gauge.dataPoint(new GaugeDataPointSnapshot(value.applyAsDouble(row), row.labels, null));
    }
    metrics.metricSnapshot(gauge.build());
  }

  private void counter(String name, String help, ToDoubleFunction<Row> value) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(PREFIX + name).help(help);
    for (Row row : rows) {
      counter.dataPoint(
          new CounterDataPointSnapshot(value.applyAsDouble(row), row.labels, null, 0));
    }
    metrics.metricSnapshot(counter.build());
  }
}
