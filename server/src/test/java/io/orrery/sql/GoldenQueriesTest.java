package io.orrery.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files in {@code src/test/resources/golden} through a server. Each query is run at
 * several page sizes, on one partition that is scanned and on five that are indexed.
 *
 * <ul>
 *   <li>{@code load KEY [DEFINITION]}, then items: makes the container for the cases that follow.
 *   <li>{@code replace}, then JSON: changes part of its definition.
 *   <li>{@code query [PARAMETERS]}, then SQL: expects rows in order, or an error's status and part
 *       of its message. With {@code unordered} as the command, the order does not count.
 *   <li>{@code values}, then lines of {@code expression => result}.
 * </ul>
 */
class GoldenQueriesTest {
  private static final List<Integer> PAGE_SIZES = List.of(1, 2, 100);
  private static final String ERROR = "error ";

  private static TestServer scanning;
  private static TestServer indexed;

  private List<ContainerClient> containers = List.of();

  @BeforeAll
  static void start() {
    scanning = server(Long.MAX_VALUE);
    indexed = server(0);
  }

  static TestServer server(long indexFrom) {
    EngineSettings engine = EngineSettings.DEFAULT.withIndex(new IndexSettings(indexFrom, false));
    return new TestServer(ServerSettings.throwaway().withEngine(engine), new ManualClock());
  }

  @AfterAll
  static void stop() {
    scanning.close();
    indexed.close();
  }

  @TestFactory
  List<DynamicNode> files() throws IOException {
    List<DynamicNode> files = new ArrayList<>();
    Path folder =
        Path.of(System.getProperty("orrery.root", ".."), "server/src/test/resources/golden");
    try (Stream<Path> found = Files.list(folder)) {
      for (Path file : found.sorted().toList()) {
        files.add(
            DynamicContainer.dynamicContainer(
                file.getFileName().toString(),
                GoldenFile.read(file).stream()
                    .map(each -> dynamicTest(each.place(), () -> run(each)))));
      }
    }
    assertThat(files).isNotEmpty();
    return files;
  }

  private void run(GoldenFile.Case given) {
    switch (given.command()) {
      case "load" -> load(given);
      case "replace" -> replace(given);
      case "query", "unordered" -> query(given);
      case "values" -> values(given);
      default -> throw new IllegalArgumentException("unknown command " + given.command());
    }
  }

  private void load(GoldenFile.Case given) {
    containers = List.of(load(scanning, 1, given), load(indexed, 5, given));
    catchUp();
  }

  private static ContainerClient load(TestServer server, int partitions, GoldenFile.Case given) {
    String[] options = given.options().split(" ", 2);
    ContainerClient container =
        server.newContainer(
            options[0],
            options.length > 1 ? options[1] : "{}",
            new Headers().set(Header.INITIAL_PARTITIONS, partitions));
    given.input().forEach(item -> server.create(container, Json.parseObject(item)).orThrow());
    return container;
  }

  private void catchUp() {
    indexed.engine().indexes().catchUp(indexed.live(containers.get(1)));
  }

  private void replace(GoldenFile.Case given) {
    JsonObject changes = Json.parseObject(String.join("\n", given.input()));
    for (ContainerClient container : containers) {
      byte[] definition = Json.toBytes(container.definition().toBuilder().putAll(changes).build());
      check(
          given.place(),
          given.expected(),
          () -> {
            container
                .client()
                .send(Verb.PUT, container.name().path(), new Headers(), definition)
                .join()
                .orThrow();
            return List.of();
          },
          true);
    }
    catchUp();
  }

  private void query(GoldenFile.Case given) {
    JsonObject parameters = Json.parseObject(given.options().isEmpty() ? "{}" : given.options());
    var query = new SqlQuery(String.join("\n", given.input()), parameters.members());
    for (ContainerClient container : containers) {
      for (int pageSize : PAGE_SIZES) {
        check(
            "%s on %s, %d a page".formatted(query.text(), container.name(), pageSize),
            given.expected(),
            () -> rows(container, query, pageSize),
            given.command().equals("query"));
      }
    }
  }

  private void values(GoldenFile.Case given) {
    Assertions.assertAll(given.input().stream().map(line -> () -> value(line)));
  }

  private void value(String line) {
    String[] sides = line.split(" +=> ", 2);
    check(
        sides[0],
        sides[1].equals("undefined") ? List.of() : List.of(sides[1]),
        () -> rows(containers.get(0), SqlQuery.of("SELECT VALUE " + sides[0]), 1),
        true);
  }

  private static List<JsonValue> rows(ContainerClient container, SqlQuery query, int pageSize) {
    List<JsonValue> rows = new ArrayList<>();
    Headers options = new Headers().set(Header.MAX_ITEM_COUNT, pageSize);
    for (Reply page : container.query(query.toJson(), options)) {
      assertThat(page.json().array("Documents")).hasSizeLessThanOrEqualTo(pageSize);
      page.json()
          .array("Documents")
          .forEach(
              row -> rows.add(row instanceof JsonObject item ? SystemProperties.strip(item) : row));
    }
    return rows;
  }

  private static void check(
      String what, List<String> expected, Supplier<List<JsonValue>> action, boolean inOrder) {
    if (expected.size() == 1 && expected.get(0).startsWith(ERROR)) {
      String[] error = expected.get(0).split(" ", 3);
      assertThatThrownBy(action::get, "%s", what)
          .as(what)
          .isInstanceOfSatisfying(
              ClientException.class,
              failure ->
                  assertThat(failure.reply().orElseThrow().status())
                      .isEqualTo(Integer.parseInt(error[1])))
          .hasMessageContaining(error[2]);
      return;
    }
    List<JsonValue> rows = expected.stream().map(Json::parse).toList();
    if (inOrder) {
      assertThat(action.get()).as(what).isEqualTo(rows);
    } else {
      assertThat(action.get()).as(what).containsExactlyInAnyOrderElementsOf(rows);
    }
  }
}
