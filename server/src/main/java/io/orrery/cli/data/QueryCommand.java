package io.orrery.cli.data;

import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Text;
import io.orrery.cli.partitions.ExplanationPrinter;
import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.Pages;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.report.Explanation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery query}. */
@Command(name = "query", description = "Run a SQL query and print its results, one to a line.")
public final class QueryCommand extends ContainerCommand {
  private static final int PAGE_ITEMS = 1000;

  @Parameters(index = "1", paramLabel = "SQL", description = "The query.")
  private String sql = "";

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "The value of @NAME: JSON, or else a string.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--explain",
      description = "Instead of the results, show which partitions it visits, why, and their cost.")
  private boolean explain;

  @Override
  protected int run(ContainerClient container) {
    try {
      Headers options = new Headers().set(Header.MAX_ITEM_COUNT, PAGE_ITEMS);
      if (explain) {
        print(new PartitionClient(container).explain(request(), options));
      } else {
        print(container.query(request(), options));
      }
      return SUCCESS;
    } catch (ClientException e) {
      List<QueryError> errors = QueryError.allIn(String.valueOf(e.getMessage()));
      if (errors.isEmpty()) {
        throw e;
      }
      out().flush();
      errors.forEach(error -> error.print(err(), sql));
      return FAILURE;
    }
  }

  private JsonObject request() {
    List<JsonObject> values = parameters.entrySet().stream().map(QueryCommand::parameter).toList();
    return JsonObject.builder()
        .put("query", sql)
        .put("parameters", JsonArray.copyOf(values))
        .build();
  }

  private static JsonObject parameter(Map.Entry<String, String> given) {
    String name = given.getKey().startsWith("@") ? given.getKey() : "@" + given.getKey();
    return JsonObject.builder().put("name", name).put("value", value(given.getValue())).build();
  }

  private static JsonValue value(String text) {
    try {
      return Json.parse(text);
    } catch (RequestException notJson) {
      return new JsonString(text);
    }
  }

  private void print(Explanation explanation) {
    if (json()) {
      printJson(explanation);
    } else {
      ExplanationPrinter.print(out(), explanation);
    }
  }

  /** Prints JSON Lines or, with {@code --json}, one array. */
  private void print(Pages pages) {
    long results = 0;
    double charge = 0;
    for (Reply page : pages) {
      for (JsonValue result : page.json().array("Documents")) {
        String line = Text.printable(result.toString());
        String opening = results++ == 0 ? "[\n" : ",\n";
        out().print(json() ? opening + line : line + "\n");
      }
      charge += page.charge();
      flushResults();
    }
    if (json()) {
      out().print(results == 0 ? "[]\n" : "\n]\n");
      flushResults();
    }
    note("%s, %,.2f RU", Text.count(results, "result"), charge);
  }
}
