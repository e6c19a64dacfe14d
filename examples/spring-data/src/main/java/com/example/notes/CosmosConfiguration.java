package com.example.notes;

import com.azure.cosmos.CosmosClientBuilder;
import com.azure.spring.data.cosmos.config.AbstractCosmosConfiguration;
import com.azure.spring.data.cosmos.repository.config.EnableCosmosRepositories;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The same as for Azure: only the endpoint and the key differ. */
@Configuration
@EnableCosmosRepositories
public class CosmosConfiguration extends AbstractCosmosConfiguration {
  @Bean
  CosmosClientBuilder cosmosClientBuilder(
      @Value("${cosmos.endpoint}") String endpoint, @Value("${cosmos.key}") String key) {
    return new CosmosClientBuilder().endpoint(endpoint).key(key);
  }

  @Override
  protected String getDatabaseName() {
    return "notebook";
  }
}
