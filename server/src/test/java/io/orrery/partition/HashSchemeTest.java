package io.orrery.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.model.JsonObject;
import io.orrery.testing.SharedFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HashSchemeTest {

  @Test
  void agreesWithEveryPublishedHash() {
    List<JsonObject> rows = SharedFiles.jsonLines("vectors/epk.jsonl");
    assertThat(rows).hasSize(141);
    for (JsonObject row : rows) {
      KeyHash hash = schemeOf(row).hash(PartitionKey.fromJson(row.get("key")));
      assertThat(hash.toString()).as(row.toString()).isEqualTo(row.requiredString("epk"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void boundariesCutTheSpaceEqually(HashScheme scheme) {
    for (int i = 1; i <= 7; i++) {
      assertThat(scheme.boundary(i, 7)).isGreaterThan(scheme.boundary(i - 1, 7));
      assertThat(scheme.fraction(scheme.boundary(i, 7))).isCloseTo(i / 7.0, within(1e-6));
    }
    KeyHash middle = scheme.between(KeyHash.MIN, KeyHash.MAX).orElseThrow();
    assertThat(scheme.fraction(middle)).isCloseTo(0.5, within(1e-6));
  }

  private static HashScheme schemeOf(JsonObject row) {
    if (row.requiredString("kind").equals("MultiHash")) {
      return HashScheme.HIERARCHICAL;
    }
    return row.integer("version").orElseThrow() == 1 ? HashScheme.V1 : HashScheme.V2;
  }
}
