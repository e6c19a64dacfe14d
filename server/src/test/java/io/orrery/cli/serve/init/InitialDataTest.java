package io.orrery.cli.serve.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.model.protocol.Headers;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitialDataTest {
  @AutoClose private final TestServer server = new TestServer();
  @TempDir Path folder;
  @TempDir Path data;

  @BeforeEach
  void empty() {
    server.client().deleteDatabase(TestServer.DATABASE);
  }

  @Test
  void foldersAreDatabasesAndFilesAreContainers() throws IOException {
    write(
        "shop/orders.container.json",
        "\uFEFF{\"partitionKey\": \"/a,/b\", \"throughput\": 20000, \"defaultTtl\": -1}");
    write("shop/orders.CSV", "id;a;b\n1;x;y\n");
    write("shop/orders.jsonl", "{\"id\":\"2\",\"a\":\"x\",\"b\":\"z\"}");
    write("shop/plain.json", "[{\"id\":\"1\"}]");
    write("shop/notes.txt", "not data");

    assertThat(load()).contains("Skipped", "notes.txt");
    assertThat(container("shop/orders").key().orElseThrow()).hasToString("/a,/b");
    assertThat(container("shop/orders").ranges()).hasSize(2);
    assertThat(container("shop/orders").definition().integer("defaultTtl")).hasValue(-1L);
    assertThat(ids("shop/orders")).containsExactlyInAnyOrder("1", "2");
    assertThat(ids("shop/plain")).containsExactly("1");
  }

  @Test
  void scriptsRunInOrderAndKeepTheirPlace() throws IOException {
    write(
        "01.csh",
        "\uFEFF# Set-up\r\nmkdb Harbour\r\n\r\nmkcon Trips /fleet,/boat /code --database=Harbour; cd Harbour\r\n");
    write(
        "02.csh",
        """
        mkitem -container Trips '{"id":"it''s; #1","fleet":"n","boat":"b","code":1}'
        cd Trips
        mkitem '[
          {"id":"t2","fleet":"n","boat":"b","code":2}
        ]'
        query "SELECT VALUE COUNT(1) FROM c" --container=Trips""");
    load();
    assertThat(ids("Harbour/Trips")).containsExactly("it's; #1", "t2");
    assertThat(container("Harbour/Trips").definition().toString()).contains("/code");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      value = {
        "rmdb a! not rmdb",
        "mkcon c /id! Name the database",
        "mkcon c /id --database=a --ru=400! option ru",
        "mkitem '{! Close each quote",
        "echo a | mkitem! pipes",
        "mkitem '{}' --database a --container absent! absent"
      })
  void aFaultInAScriptIsNamedByItsLine(String line, String cause) throws IOException {
    write("bad.csh", "mkdb a\n" + line + "\n");
    assertThatThrownBy(this::load).hasMessageContainingAll("bad.csh:2:", cause);
  }

  @Test
  void aFailedLoadIsRunAgainButAFinishedOneIsNot() throws IOException {
    write("shop/orders.jsonl", "{\"id\":\"1\"}\n{\"id\":\n");
    assertThatThrownBy(this::load).hasMessageContaining("shop/orders");

    write("shop/orders.jsonl", "{\"id\":\"1\"}\n{\"id\":\"2\"}\n");
    load();
    write("shop/orders.jsonl", "{\"id\":\"3\"}\n");
    assertThat(load()).contains("has data already");
    assertThat(ids("shop/orders")).containsExactly("1", "2");
  }

  @Test
  void aFileOutsideAnyDatabaseIsNotPassedOver() throws IOException {
    write("orders.json", "[]");
    assertThatThrownBy(this::load).hasMessageContaining("belongs to no database");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String load() throws IOException {
    var log = new StringWriter();
    new InitialData(folder, server.client(), new PrintWriter(log, true)).load(data);
    return log.toString();
  }

  private ContainerClient container(String name) {
    return server.client().container(ContainerName.parse(name));
  }

  private List<String> ids(String name) {
    return container(name).items(new Headers()).objects("Documents").stream()
        .map(item -> item.requiredString("id"))
        .toList();
  }
}
