package io.orrery.partition.report;

import io.orrery.model.JsonArray;

/** One page of a query's results, and where that page went. */
public record ExplainedPage(JsonArray results, Explanation explanation) {}
