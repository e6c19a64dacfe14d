package io.orrery.sdk.harness;

import com.azure.cosmos.CosmosClientBuilder;

/** How the Java SDK connects. */
public enum Mode {
  GATEWAY;

  CosmosClientBuilder configure(CosmosClientBuilder builder) {
    return builder.gatewayMode();
  }
}
