package io.orrery.engine.catalog;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;

/** A container's conflict resolution policy. It is only kept: one write region has no conflicts. */
final class ConflictPolicy {
  private static final String LAST_WRITER_WINS = "LastWriterWins";
  private static final String CUSTOM = "Custom";
  private static final String PATH = "conflictResolutionPath";
  private static final String PROCEDURE = "conflictResolutionProcedure";

  private ConflictPolicy() {}

  /** The policy in a definition, checked and with Azure's defaults. */
  static JsonObject of(JsonObject container) {
    JsonObject given = container.object("conflictResolutionPolicy").orElse(JsonObject.EMPTY);
    String mode = given.string("mode").orElse(LAST_WRITER_WINS);
    boolean isCustom = mode.equalsIgnoreCase(CUSTOM);
    if (!isCustom && !mode.equalsIgnoreCase(LAST_WRITER_WINS)) {
      throw Failure.BAD_REQUEST.because(
          "The mode of conflictResolutionPolicy must be LastWriterWins or Custom, not '%s'.", mode);
    }
    return JsonObject.builder()
        .put("mode", isCustom ? CUSTOM : LAST_WRITER_WINS)
        .put(
            PATH, given.string(PATH).filter(path -> !path.isEmpty()).orElse(isCustom ? "" : "/_ts"))
        .put(PROCEDURE, given.string(PROCEDURE).orElse(""))
        .build();
  }
}
