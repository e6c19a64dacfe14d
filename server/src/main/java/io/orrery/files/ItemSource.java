package io.orrery.files;

import io.orrery.model.JsonObject;
import org.jspecify.annotations.Nullable;

/** The items of one open file. Whatever is not an item goes to the source's problem handler. */
interface ItemSource {

  /** The next item, or null at the end. */
  @Nullable JsonObject next();

  /** Where the item last returned begins. */
  Location location();
}
