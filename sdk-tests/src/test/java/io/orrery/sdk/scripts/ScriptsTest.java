package io.orrery.sdk.scripts;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.CosmosScripts;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosStoredProcedureProperties;
import com.azure.cosmos.models.CosmosStoredProcedureRequestOptions;
import com.azure.cosmos.models.CosmosStoredProcedureResponse;
import com.azure.cosmos.models.CosmosTriggerProperties;
import com.azure.cosmos.models.CosmosUserDefinedFunctionProperties;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.TriggerOperation;
import com.azure.cosmos.models.TriggerType;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;

class ScriptsTest {
  private static final PartitionKey GENOA = new PartitionKey("genoa");

  private static final String TRANSFER =
      """
      function transfer(from, to, amount) {
        var collection = getContext().getCollection();
        var query = {
          query: "SELECT * FROM c WHERE c.id IN (@from, @to) ORDER BY c.id",
          parameters: [{ name: "@from", value: from }, { name: "@to", value: to }]
        };
        collection.queryDocuments(collection.getSelfLink(), query, function (error, accounts) {
          accounts.forEach(function (account) {
            account.balance += account.id === to ? amount : -amount;
            collection.replaceDocument(account._self, account, function (error, saved) {
              if (saved.balance < 0) throw new Error(ErrorCodes.Conflict, "overdrawn");
            });
          });
          console.log("Moved %s € from %s.", amount, from);
          getContext().getResponse().setBody(accounts.length);
        });
      }
      """;

  private static List<Integer> balances(CosmosContainer container) {
    return Sdk.query(container, "SELECT VALUE c.balance FROM c ORDER BY c.id", Integer.class);
  }

  @SdkTest
  void aStoredProcedureIsOneTransactionBeforeAndAfterASplit(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);
    container.createItem(json("{'id':'a','port':'genoa','balance':10}"));
    container.createItem(json("{'id':'b','port':'genoa','balance':0}"));
    CosmosScripts scripts = container.getScripts();
    scripts.createStoredProcedure(new CosmosStoredProcedureProperties("transfer", TRANSFER));
    var options =
        new CosmosStoredProcedureRequestOptions()
            .setPartitionKey(GENOA)
            .setScriptLoggingEnabled(true);

    CosmosStoredProcedureResponse done =
        scripts.getStoredProcedure("transfer").execute(List.of("a", "b", 7), options);
    for (int range = 0; range < 3; range++) {
      sdk.server()
          .request("POST", "/_orrery" + sdk.path(container) + "/split")
          .json("{'range':%d}", range)
          .ok();
    }
    CosmosException overdrawn =
        refused(
            400,
            () -> scripts.getStoredProcedure("transfer").execute(List.of("b", "a", 8), options));

    assertThat(done.getResponseAsString()).isEqualTo("2");
    assertThat(done.getScriptLog()).isEqualTo("Moved 7 € from a.");
    assertThat(done.getRequestCharge()).isGreaterThan(20);
    assertThat(overdrawn.getSubStatusCode()).isEqualTo(409);
    assertThat(balances(container)).containsExactly(3, 7);
  }

  @SdkTest
  void scriptsAreReadReplacedQueriedAndDeleted(Sdk sdk) {
    CosmosScripts scripts = sdk.newContainer("/port").getScripts();
    var first = new CosmosStoredProcedureProperties("p", "function () {}");
    var options = new CosmosStoredProcedureRequestOptions().setPartitionKey(GENOA);
    scripts.createStoredProcedure(first);
    scripts.getStoredProcedure("p").execute(List.of(), options);
    refused(409, () -> scripts.createStoredProcedure(first));

    CosmosStoredProcedureProperties read = scripts.getStoredProcedure("p").read().getProperties();
    scripts
        .getStoredProcedure("p")
        .replace(read.setBody("function () { __.response.setBody(2); }"));

    assertThat(scripts.getStoredProcedure("p").execute(List.of(), options).getResponseAsString())
        .isEqualTo("2");
    assertThat(scripts.readAllStoredProcedures()).hasSize(1);
    assertThat(scripts.queryStoredProcedures("SELECT * FROM c WHERE c.id = 'q'", null)).isEmpty();
    scripts.getStoredProcedure("p").delete();
    refused(404, () -> scripts.getStoredProcedure("p").execute(List.of(), options));
  }

  @SdkTest
  void triggersAndFunctionsRunOnEveryPhysicalPartition(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);
    CosmosScripts scripts = container.getScripts();
    scripts.createTrigger(
        new CosmosTriggerProperties(
                "open",
                "function () { var item = __.request.getBody(); item.balance = 5;"
                    + " __.request.setBody(item); }")
            .setTriggerType(TriggerType.PRE)
            .setTriggerOperation(TriggerOperation.CREATE));
    scripts.createTrigger(
        new CosmosTriggerProperties(
                "veto", "function () { if (__.response.getBody().id === 'i3') throw 'no'; }")
            .setTriggerType(TriggerType.POST)
            .setTriggerOperation(TriggerOperation.ALL));
    scripts.createUserDefinedFunction(
        new CosmosUserDefinedFunctionProperties("twice", "function (n) { return 2 * n; }"));
    var options =
        new CosmosItemRequestOptions()
            .setPreTriggerInclude(List.of("open"))
            .setPostTriggerInclude(List.of("veto"));

    for (int i = 10; i < 20; i++) {
      container.createItem(json("{'id':'i%d','port':'p%d'}", i, i), options);
    }
    refused(400, () -> container.createItem(json("{'id':'i3','port':'p3'}"), options));

    assertThat(Sdk.query(container, "SELECT VALUE SUM(udf.twice(c.balance)) FROM c", Double.class))
        .containsExactly(100.0);
    assertThat(scripts.readAllTriggers())
        .map(CosmosTriggerProperties::getTriggerType)
        .containsExactly(TriggerType.PRE, TriggerType.POST);
  }
}
