package io.orrery.sdk.harness;

import com.azure.cosmos.CosmosClientBuilder;

/** How the Java SDK connects. */
public enum Mode {
  GATEWAY,
  DIRECT;

  CosmosClientBuilder configure(CosmosClientBuilder builder) {
    return this == GATEWAY ? builder.gatewayMode() : builder.directMode();
  }
}
