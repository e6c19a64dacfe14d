package io.orrery.sdk.advice;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;

class RecordingTest {
  @SdkTest
  void aQueryCountsOnceHoweverTheSdkSendsIt(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/shop", 30_000);
    for (int number = 0; number < 10; number++) {
      container.createItem(
          Sdk.json("{'id':'%d','shop':'s%d','buyer':'b%d'}", number, number, number % 5));
      container.readItem(Integer.toString(number), new PartitionKey("s" + number), JsonNode.class);
    }
    for (int number = 0; number < 20; number++) {
      Sdk.query(
          container,
          "SELECT * FROM c WHERE c.buyer = 'b" + number % 5 + "' ORDER BY c.shop",
          JsonNode.class);
    }
    container.delete();

    JsonNode advice =
        sdk.server()
            .request("POST", "/_orrery" + sdk.path(container) + "/advice")
            .json("{'rate':40}")
            .ok()
            .json();
    assertThat(advice.at("/workloadFile/operations").findValues("perSecond"))
        .extracting(JsonNode::asDouble)
        .containsExactly(10.0, 10.0, 20.0);
    assertThat(advice.at("/workloadFile/operations/2/query").asText()).contains("@value");
    assertThat(advice.get("candidates"))
        .filteredOn(candidate -> candidate.get("present").asBoolean())
        .extracting(candidate -> candidate.at("/traffic/fanOutShare").asDouble())
        .containsExactly(0.5);
  }
}
