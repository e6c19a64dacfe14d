package io.orrery.engine.catalog;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import java.util.regex.Pattern;

/** Azure's rules for the names of databases, containers and other resources but items. */
public final class Names {
  private static final Pattern FORBIDDEN = Pattern.compile("[/\\\\?#\\p{Cntrl}]| $");

  private Names() {}

  /** The {@code id} of a resource, checked. */
  public static String of(JsonObject resource) {
    String name = resource.requiredString("id");
    if (name.isEmpty() || name.length() > Limits.NAME_CHARS) {
      throw Failure.BAD_REQUEST.because(
          "An id must have from 1 to %d characters.", Limits.NAME_CHARS);
    }
    if (FORBIDDEN.matcher(name).find()) {
      throw Failure.BAD_REQUEST.because(
          "The id '%s' is not valid: it cannot hold / \\ ? # or a control character, nor end with"
              + " a space.",
          name);
    }
    return name;
  }
}
