package io.orrery.engine.query;

import io.orrery.model.JsonValue;

/** One way of turning loaded items into pages. */
interface Pager {
  /**
   * Fills a page.
   *
   * @param state what the previous page returned, or undefined for the first
   * @return where the next page starts, or undefined if there is none
   */
  JsonValue fill(PageBuilder page, JsonValue state);
}
