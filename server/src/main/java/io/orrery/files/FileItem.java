package io.orrery.files;

import io.orrery.model.JsonObject;
import java.nio.file.Path;

/**
 * An item as a file gives it.
 *
 * @param source the absolute path that it was read from
 * @param ordinal how many items came before it in that file
 */
public record FileItem(JsonObject json, Location location, Path source, long ordinal) {}
