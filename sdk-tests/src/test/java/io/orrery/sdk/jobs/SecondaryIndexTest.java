package io.orrery.sdk.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosGlobalSecondaryIndexBuildStatus;
import com.azure.cosmos.models.CosmosGlobalSecondaryIndexDefinition;
import com.azure.cosmos.models.ThroughputProperties;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SecondaryIndexTest {
  @SdkTest
  void theSdkDefinesAnIndexAndQueriesIt(Sdk sdk) throws InterruptedException {
    CosmosContainer people = sdk.newContainer("/id");
    people.createItem(Sdk.json("{'id':'ann','email':'ann@example.com'}"));
    CosmosContainerProperties definition = Sdk.definition("/email");
    definition.setGlobalSecondaryIndexDefinition(
        new CosmosGlobalSecondaryIndexDefinition(people.getId(), "SELECT c.id, c.email FROM c"));
    sdk.database()
        .createContainer(definition, ThroughputProperties.createAutoscaledThroughput(1000));
    CosmosContainer byEmail = sdk.database().getContainer(definition.getId());

    while (!CosmosGlobalSecondaryIndexBuildStatus.ACTIVE.equals(
        byEmail.read().getProperties().getGlobalSecondaryIndexDefinition().getStatus())) {
      Thread.sleep(10);
    }

    String query = "SELECT VALUE c._id FROM c WHERE c.email = 'ann@example.com'";
    assertThat(Sdk.query(byEmail, query, String.class)).containsExactly("ann");
    Sdk.refused(403, () -> byEmail.createItem(Sdk.json("{'id':'bo','email':'bo@example.com'}")));
  }
}
