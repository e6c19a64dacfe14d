package io.orrery.api.logs;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.query.Queries;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.metering.Receipts;
import io.orrery.engine.metering.Receipts.Receipt;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.RequestUnits;
import io.orrery.partition.report.RequestLog;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The request logs that are turned on. They are held in memory until read, and one that nobody
 * reads turns itself off. While there is none, a request pays for one look at an empty map.
 */
public final class RequestLogs {
  private static final int MAX_LOGS = 8;
  private static final int MAX_UNREAD_ENTRIES = 100_000;
  private static final long UNREAD_MILLIS = Duration.ofMinutes(2).toMillis();

  private final Clock clock;
  private final Map<String, Log> logs = new ConcurrentHashMap<>();

  public RequestLogs(Clock clock) {
    this.clock = clock;
  }

  public Response start(Call call) {
    Container container = call.container();
    endAbandoned();
    if (logs.size() >= MAX_LOGS) {
      throw Failure.BAD_REQUEST.because("At most %d request logs can be on at once.", MAX_LOGS);
    }
    var log = new Log(UUID.randomUUID().toString(), container, clock.millis());
    logs.put(log.id, log);
    return Response.ok(log.drain(clock.millis()));
  }

  public Response read(Call call) {
    return Response.ok(find(call).drain(clock.millis()));
  }

  public Response stop(Call call) {
    Log log = find(call);
    logs.remove(log.id);
    return Response.ok(log.drain(clock.millis()));
  }

  private Log find(Call call) {
    Log log = logs.get(call.path().id(2));
    if (log == null || !log.container.equals(call.container())) {
      throw Failure.NOT_FOUND.because(
          "There is no such request log. One ends when it is not read for two minutes.");
    }
    return log;
  }

  private void endAbandoned() {
    long now = clock.millis();
    logs.values().removeIf(log -> now - log.readMillis > UNREAD_MILLIS);
  }

  /** Prepares a request for {@link #note}. */
  public void watch(Call call) {
    if (!logs.isEmpty()) {
      call.meter().keepReceipts(new Receipts(clock));
    }
  }

  /** Logs a finished request, and returns its response. */
  public Response note(Call call, Response response) {
    Receipts receipts = call.meter().receipts();
    if (receipts != null) {
      endAbandoned();
      for (Receipt receipt : receipts.all()) {
        logs.values().stream()
            .filter(log -> log.container.equals(receipt.target().container()))
            .forEach(log -> log.add(entry(call, response, receipt)));
      }
    }
    return response;
  }

  private static RequestLog.Entry entry(Call call, Response response, Receipt receipt) {
    Target target = receipt.target();
    int throttled = Failure.THROTTLED.status();
    int admittedStatus = response.status() == throttled ? Response.OK : response.status();
    return new RequestLog.Entry(
        receipt.millis(),
        response.headers().get(Header.ACTIVITY_ID).orElse(""),
        operation(call),
        receipt.admitted() ? admittedStatus : throttled,
        target.partition().id(),
        target.key() == null ? null : target.key().value().toJson(),
        RequestUnits.round(receipt.ru() * target.container().state().scale().load()),
        call.request().body().length,
        response.body().length);
  }

  /** The name that Azure's logs give the request. */
  private static String operation(Call call) {
    Headers headers = call.headers();
    boolean onFeed = call.path().steps().size() % 2 == 1;
    return switch (call.request().verb()) {
      case PUT -> "Replace";
      case PATCH -> "Patch";
      case DELETE -> "Delete";
      case POST -> onFeed ? posted(headers) : "Execute";
      default -> onFeed ? "ReadFeed" : "Read";
    };
  }

  private static String posted(Headers headers) {
    if (Queries.isQuery(headers)) {
      return "Query";
    }
    if (headers.isTrue(Header.IS_BATCH)) {
      return "Batch";
    }
    return headers.isTrue(Header.IS_UPSERT) ? "Upsert" : "Create";
  }

  private static final class Log {
    private final String id;
    private final Container container;
    private List<RequestLog.Entry> entries = new ArrayList<>();
    private long dropped;
    private volatile long readMillis;

    Log(String id, Container container, long nowMillis) {
      this.id = id;
      this.container = container;
      this.readMillis = nowMillis;
    }

    synchronized void add(RequestLog.Entry entry) {
      if (entries.size() < MAX_UNREAD_ENTRIES) {
        entries.add(entry);
      } else {
        dropped++;
      }
    }

    synchronized RequestLog drain(long nowMillis) {
      var unread = new RequestLog(id, nowMillis, entries, dropped);
      entries = new ArrayList<>();
      dropped = 0;
      readMillis = nowMillis;
      return unread;
    }
  }
}
