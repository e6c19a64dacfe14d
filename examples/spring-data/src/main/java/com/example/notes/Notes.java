package com.example.notes;

import com.azure.spring.data.cosmos.repository.CosmosRepository;
import java.util.List;

/** Queries by the first level of the key, or by both. */
public interface Notes extends CosmosRepository<Note, String> {
  List<Note> findByTenantId(String tenantId);

  List<Note> findByTenantIdAndUserId(String tenantId, String userId);
}
