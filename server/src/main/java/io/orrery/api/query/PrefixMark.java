package io.orrery.api.query;

import io.orrery.api.call.Call;
import io.orrery.engine.items.Scope;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.BoundQuery;
import java.util.Base64;
import java.util.List;

/**
 * Keeps the Java SDK's queries within their key prefix.
 *
 * <p>When a prefix given as a request option lies on several physical partitions, that SDK queries
 * each of them whole, and would return other prefixes' items. It names the prefix only when it asks
 * for the plan, so the plan puts it in a comment at the end of the query that the ranges are sent.
 */
final class PrefixMark {
  private static final String JAVA_SDK = "azsdk-java-cosmos";
  private static final String MARK = "\n-- key prefix ";
  private static final String REWRITTEN = "rewrittenQuery";

  private PrefixMark() {}

  static JsonObject addTo(JsonObject plan, Call call, BoundQuery query) {
    int levels = call.container().key().levels();
    PartitionKey key = call.keyHeader().orElse(PartitionKey.of());
    if (levels == 1
        || key.size() == 0
        || !call.headers().get(Header.USER_AGENT).orElse("").contains(JAVA_SDK)) {
      return plan;
    }
    byte[] json = Json.toBytes(key.toJson());
    String mark = key.size() < levels ? MARK + Base64.getEncoder().encodeToString(json) : "";
    JsonObject.Builder marked = plan.toBuilder();
    plan.object("queryInfo")
        .ifPresent(info -> marked.put("queryInfo", marked(uncacheable(info), query, mark)));
    plan.object("hybridSearchQueryInfo")
        .ifPresent(info -> marked.put("hybridSearchQueryInfo", markedHybrid(info, query, mark)));
    return marked.build();
  }

  private static JsonObject markedHybrid(JsonObject info, BoundQuery query, String mark) {
    List<JsonObject> components =
        info.objects("componentQueryInfos").stream()
            .map(each -> marked(each, query, mark))
            .toList();
    return info.toBuilder().put("componentQueryInfos", JsonArray.copyOf(components)).build();
  }

  private static JsonObject marked(JsonObject info, BoundQuery query, String mark) {
    String rewritten = info.string(REWRITTEN).orElse("");
    String text = rewritten.isEmpty() ? query.source().text() : rewritten;
    return info.toBuilder().put(REWRITTEN, text + mark).build();
  }

  /** The SDK reuses a plain plan for the same text under any key, but not one with an offset. */
  private static JsonObject uncacheable(JsonObject info) {
    boolean plain =
        info.string(REWRITTEN).orElse("").isEmpty()
            && info.integer("top").isEmpty()
            && info.requiredString("distinctType").equals("None");
    return plain ? info.toBuilder().put("offset", 0).build() : info;
  }

  /** A request's scope, narrowed to the prefix that its query is marked with, if any. */
  static Scope narrow(Scope scope, KeyDefinition definition, BoundQuery query) {
    String text = query.source().text();
    int start = text.lastIndexOf(MARK);
    if (start < 0 || scope.key() != null) {
      return scope;
    }
    try {
      byte[] json = Base64.getDecoder().decode(text.substring(start + MARK.length()));
      return Scope.of(definition, PartitionKey.fromJson(Json.parse(json))).within(scope.interval());
    } catch (IllegalArgumentException | RequestException usersOwnComment) {
      return scope;
    }
  }
}
