package io.orrery.sdk.keys;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.azure.cosmos.models.PartitionKeyDefinitionVersion;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

class KeyValuesTest {

  @SdkTest
  void everyKindOfValueIsAKeyOfItsOwnInBothHashVersions(Sdk sdk) {
    Map<String, PartitionKey> keys = new LinkedHashMap<>();
    keys.put("'k':'1'", new PartitionKey("1"));
    keys.put("'k':''", new PartitionKey(""));
    keys.put("'k':'港😀'", new PartitionKey("港😀"));
    keys.put("'k':1", new PartitionKey(1.0));
    keys.put("'k':0", new PartitionKey(0));
    keys.put("'k':-2.5e300", new PartitionKey(-2.5e300));
    keys.put("'k':9007199254740993", new PartitionKey(9007199254740993L));
    keys.put("'k':true", new PartitionKey(true));
    keys.put("'k':false", new PartitionKey(false));
    keys.put("'k':null", new PartitionKeyBuilder().addNullValue().build());
    keys.put("'other':1", PartitionKey.NONE);
    for (String end : List.of("a", "b")) {
      String sharesAVersion1Hash = "x".repeat(150) + end;
      keys.put("'k':'" + sharesAVersion1Hash + "'", new PartitionKey(sharesAVersion1Hash));
    }

    for (PartitionKeyDefinitionVersion version : PartitionKeyDefinitionVersion.values()) {
      CosmosContainerProperties definition = Sdk.definition("/k");
      definition.getPartitionKeyDefinition().setVersion(version);
      CosmosContainer container = sdk.newContainer(definition, 50_000);
      keys.forEach(
          (property, key) ->
              container.createItem(
                  json("{'id':'a'," + property + "}").put("was", property), key, null));

      keys.forEach(
          (property, key) -> {
            assertThat(container.readItem("a", key, ObjectNode.class).getItem().get("was").asText())
                .isEqualTo(property);
            // The SDK takes a query's key of NONE for no key at all.
            if (key != PartitionKey.NONE) {
              assertThat(within(container, key, "SELECT VALUE c.was FROM c"))
                  .containsExactly(property);
            }
          });
    }
  }

  @SdkTest
  void pathsMayBeNestedOrQuoted(Sdk sdk) {
    ObjectNode item = json("{'id':'a','to':{'home port':'genoa','city':'bari'},'a/b':'naples'}");
    Map.of("/to/city", "bari", "/to/\"home port\"", "genoa", "/\"a/b\"", "naples")
        .forEach(
            (path, value) -> {
              CosmosContainer container = sdk.newContainer(path, 30_000);
              container.createItem(item);
              assertThat(
                      container
                          .readItem("a", new PartitionKey(value), ObjectNode.class)
                          .getStatusCode())
                  .isEqualTo(200);
            });
  }

  @SdkTest
  void aPrefixAloneLimitsAQuery(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/fleet,/boat,/trip", 30_000);
    container.createItem(json("{'id':'a','fleet':'north','boat':7,'trip':true}"));
    container.createItem(json("{'id':'b','fleet':'north','boat':7,'trip':false}"));
    container.createItem(json("{'id':'c','fleet':'north','boat':8,'trip':true}"));
    container.createItem(json("{'id':'d','fleet':'south','boat':7,'trip':true}"));
    PartitionKey north = new PartitionKeyBuilder().add("north").build();
    PartitionKey north7 = new PartitionKeyBuilder().add("north").add(7).build();

    assertThat(within(container, north7, "SELECT VALUE c.id FROM c")).containsExactly("a", "b");
    assertThat(within(container, north, "SELECT VALUE c.id FROM c")).containsExactly("a", "b", "c");
    refused(400, () -> container.readItem("a", north7, ObjectNode.class));
  }

  @SdkTest
  void aLevelMayBeNull(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/fleet,/boat", 30_000);
    PartitionKey nullBoat = new PartitionKeyBuilder().add("north").addNullValue().build();

    container.createItem(json("{'id':'a','fleet':'north','boat':null}"), nullBoat, null);
    container.createItem(json("{'id':'b','fleet':'north','boat':null}"));

    assertThat(container.readItem("a", nullBoat, ObjectNode.class).getItem().has("boat")).isTrue();
    assertThat(within(container, nullBoat, "SELECT VALUE c.id FROM c")).containsExactly("a", "b");
  }

  private static List<String> within(CosmosContainer container, PartitionKey key, String sql) {
    var options = new CosmosQueryRequestOptions().setPartitionKey(key);
    return container.queryItems(sql, options, String.class).stream().toList();
  }
}
