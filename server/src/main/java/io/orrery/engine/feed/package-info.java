/** Owns the change feed: where a reader is, and the pages of changes that come next. */
package io.orrery.engine.feed;
