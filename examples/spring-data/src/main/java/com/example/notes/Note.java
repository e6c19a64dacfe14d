package com.example.notes;

import com.azure.spring.data.cosmos.core.mapping.Container;
import org.springframework.data.annotation.Id;

/** A user's note. With two key levels, one tenant can grow past 20 GB. */
@Container(
    containerName = "notes",
    hierarchicalPartitionKeyPaths = {"/tenantId", "/userId"})
public record Note(@Id String id, String tenantId, String userId, String text) {}
