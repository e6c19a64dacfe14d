package io.orrery.advisor;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.AdviceRequest;
import io.orrery.client.ContainerName;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import io.orrery.store.Cursor;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.recording.Recorded;
import io.orrery.workload.sample.ItemSupply;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Asks the advisor about a container of the engine, or about what is recorded of a deleted one. */
public record ContainerQuestions(
    AdviceRequest request, ContainerName name, Optional<Recorded> recording, LocalDate today) {
  private static final double DEFAULT_RATE = 100;

  public Advice adviseOn(ContainerView view) {
    Container container = view.container();
    ContainerDefinition definition = container.definition();
    Throughput throughput =
        container.offer().filter(Offer::chosen).map(Offer::throughput).orElse(null);
    var origin =
        new Origin(
            name,
            definition.key(),
            definition.indexing(),
            throughput,
            view.layout().ranges(),
            container.state().scale().storage());
    // A test suite may have emptied its container, as well as deleted it.
    ItemSupply items =
        view.layout().size().items() == 0 && recording.isPresent()
            ? recording.get().items()::forEach
            : visitor -> scan(view, visitor);
    return advise(items, origin, definition);
  }

  public Advice adviseOnDeleted() {
    Recorded recorded = recording.orElseThrow();
    ContainerDefinition definition = ContainerDefinition.parse(recorded.definition());
    return advise(
        recorded.items()::forEach,
        new Origin(name, definition.key(), definition.indexing(), null, null, 1),
        definition);
  }

  /** In the order of creation, which shows the paths that move with time. */
  private static void scan(ContainerView view, Consumer<JsonObject> visitor) {
    try (Cursor order = view.scanByCreation(0)) {
      while (order.next()) {
        view.live(ItemAddress.wrap(order.value())).ifPresent(item -> visitor.accept(item.parse()));
      }
    }
  }

  private Advice advise(ItemSupply items, Origin origin, ContainerDefinition definition) {
    Workload workload = stated().under(definition.json());
    boolean recorded =
        workload.operations().isEmpty()
            && !Objects.equals(request.recorded(), false)
            && recording.isPresent();
    if (recorded) {
      workload =
          workload
              .withOperations(recording.orElseThrow().workload().operations())
              .atRate(DEFAULT_RATE);
    }
    if (request.rate() != null) {
      workload = workload.atRate(request.rate());
    }
    List<String> own = Objects.requireNonNullElse(request.candidates(), List.of());
    var question =
        new Question(
            items,
            workload,
            recorded,
            origin,
            own.stream().map(text -> Keying.parse(String.valueOf(text))).toList(),
            !Objects.equals(request.search(), false),
            request.price() == null ? Price.LIST : new Price(request.price()),
            today);
    return new Advisor(question).advise();
  }

  private Workload stated() {
    JsonValue given = request.workload();
    if (given == null) {
      return Workload.NONE;
    }
    return given instanceof JsonString text
        ? WorkloadReader.parse(text.value(), "the workload")
        : WorkloadReader.fromJson(given, "the workload");
  }
}
