package io.orrery.sdk;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;

class ItemsTest {
  private static final PartitionKey GENOA = new PartitionKey("genoa");

  @SdkTest
  void anItemIsCreatedOnceAndRead(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);
    ObjectNode item = json("{'id':'a','port':'genoa','n':1}");

    assertThat(container.createItem(item).getStatusCode()).isEqualTo(201);
    refused(409, () -> container.createItem(item));
    assertThat(container.readItem("a", GENOA, ObjectNode.class).getItem().get("n").asInt()).isOne();
    assertThat(sdk.server().request("GET", sdk.path(container)).ok().json().get("id").asText())
        .isEqualTo(container.getId());
  }
}
