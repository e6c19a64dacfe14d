package io.orrery.sdk.writes;

import com.azure.cosmos.CosmosContainer;
import io.orrery.sdk.harness.Sdk;

/** Splits and merges a container behind the SDK's back. */
record Ranges(Sdk sdk, CosmosContainer container) {

  void split(int range) {
    post("split", "{'range':" + range + "}");
  }

  void mergeTo(int count) {
    post("merge", "{'to':" + count + "}");
  }

  private void post(String action, String body) {
    sdk.server().request("POST", "/_orrery" + sdk.path(container) + "/" + action).json(body).ok();
  }
}
