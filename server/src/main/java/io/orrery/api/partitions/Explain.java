package io.orrery.api.partitions;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.query.Queries;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.query.Page;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.protocol.Header;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.ExplainedPage;
import io.orrery.partition.report.Explanation;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.KeyScope;

/** One page of a query, with the physical partitions that it visited and what each cost. */
public final class Explain {
  private Explain() {}

  public static Response query(Call call) {
    Container container = call.container();
    BoundQuery query = Queries.bind(call, call.body());
    Page page = call.engine().queries().run(Queries.request(call, query), call.meter());
    KeyScope keys = query.keys(container.key());
    var explanation =
        new Explanation(
            call.keyHeader().map(key -> "the request names the key " + key).orElse(keys.reason()),
            keys.keys().stream().map(PartitionKey::toJson).toList(),
            container.layout().ranges().size(),
            page.rows().size(),
            page.visits().stream().map(Explain::visit).toList());
    JsonArray results = JsonArray.copyOf(page.rows().stream().map(Json::parse).toList());
    Response response = Response.ok(new ExplainedPage(results, explanation));
    response.headers().set(Header.CONTINUATION, page.continuation());
    return response;
  }

  private static Explanation.Visit visit(Page.Visit visit) {
    return new Explanation.Visit(visit.range(), visit.charge(), 1, visit.loadedItems());
  }
}
