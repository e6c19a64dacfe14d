package io.orrery.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadFileTest {
  private static final String FULL =
      """
      throughput: 30000     # RU/s
      mode: autoscale
      partitions: 3
      items: 50000000
      storage: 200 GB
      sizes: [{path: /tenant, distinct: 4000, largest: 0.35, value: "007", current: false}]
      months: 12
      ttl: 86400
      uniqueKeys: [[/email], [/first, /last]]
      operations:
        - {name: get customer, perSecond: 900, read: [/id]}
        - {name: sign up, perSecond: 5, create: true}
        - {name: edit profile, perSecond: 20, update: [/email]}
        - {name: leave, perSecond: 0.5, delete: [/id]}
        - {name: import, perSecond: 1, batch: [/tenant], size: 10}
        - {name: "top: #1", perSecond: 2, query: "SELECT TOP @n * FROM c WHERE c.a = @a", parameters: {n: 5}}
        - {name: busy, perSecond: 300, read: [/id, /tenant], hot: {path: /tenant, value: NO, share: 80%}}
      """;

  @Test
  void readsEveryField() {
    Workload workload = WorkloadReader.parse(FULL, "w");
    assertThat(workload.bytes()).isEqualTo(200 * Limits.GIGABYTE);
    assertThat(workload.perSecond()).isEqualTo(1228.5);
    assertThat(workload.operations().get(6).hot())
        .containsExactly(new Hot(PropertyPath.of("tenant"), new JsonString("NO"), 0.8));
  }

  @Test
  void whatIsWrittenReadsBackTheSame() {
    Workload workload = WorkloadReader.parse(FULL, "w");
    String yaml = WorkloadWriter.toYaml(workload, List.of("a comment\nitems: 1"));
    assertThat(WorkloadReader.parse(yaml, "w")).isEqualTo(workload);
    assertThat(WorkloadReader.parse("\t" + WorkloadWriter.toJson(workload), "w"))
        .isEqualTo(workload);
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame(@TempDir Path directory) throws IOException {
    String typed =
        FULL.replace("\n", "\r\n")
            .replace("perSecond", "PerSecond")
            .replace("autoscale", "Autoscale");
    Path file = Files.writeString(directory.resolve("w.yaml"), typed, StandardCharsets.UTF_16);
    assertThat(WorkloadReader.read(file)).isEqualTo(WorkloadReader.parse(FULL, "w"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          thruput: 400 | 'thruput' is not known
          items: 1.500 | items must be a whole number
          operations: [{read: /id}] | In operation 1 of w, perSecond is missing
          operations: [{perSecond: -1, read: /id}] | perSecond must be a plain number from 0
          operations: [{perSecond: 1}] | give exactly one of read
          operations: [{perSecond: 1, read: id}] | "id" is not a path
          operations: [{perSecond: 1, query: SELEKT}] | the query is wrong
          operations: [{perSecond: 1, create: true, hot: {path: /a, value: b, share: 80}}] | from 0 to 1, not 80
          operations: [{ | Cannot read w near line 1
          {months: 1, months: 2} | Duplicate field 'months'
          `` | It is empty
          """)
  void aMistakeIsNamed(String text, String message) {
    assertThatThrownBy(() -> WorkloadReader.parse(text, "w")).hasMessageContaining(message);
  }
}
