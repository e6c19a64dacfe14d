package io.orrery.sql.syntax;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import java.util.Locale;

/** The ways in which a query can be refused, with Azure's codes. */
public enum SqlError {
  SYNTAX("SC1001"),
  UNEXPECTED_END("SC1002"),
  INVALID_TOKEN("SC1010"),
  INVALID_NUMBER("SC1011"),
  INVALID_STRING("SC1012"),
  UNKNOWN_NAME("SC2001"),
  UNKNOWN_FUNCTION("SC2005"),
  DUPLICATE_NAME("SC2020"),
  STAR_NEEDS_ONE_SOURCE("SC2040"),
  STAR_WITH_GROUP_BY("SC2041"),
  ARGUMENT_COUNT("SC2050"),
  TOP_COUNT("SC2060"),
  LIMIT_COUNT("SC2061"),
  OFFSET_COUNT("SC2062"),
  MISPLACED_AGGREGATE("SC2101"),
  NOT_GROUPED("SC2102"),
  ORDER_BY_IN_SUBQUERY("SC2202"),
  TOP_IN_SUBQUERY("SC2203"),
  OFFSET_IN_SUBQUERY("SC2204"),
  ORDER_BY_EXPRESSION("SC2206"),
  VECTOR_OPTION("SC2213"),
  RANK_NEEDS_SCORE("SC2221"),
  RANK_WITH_IN("SC2223"),
  RANK_WITH_JOIN("SC2224"),
  RANK_WITH_SUBQUERY("SC2225"),
  RANK_IN_SUBQUERY("SC2228"),
  RANK_WEIGHTS("SC2229"),
  SCORE_OUTSIDE_RANK("SC2240"),
  UNSUPPORTED("SC2990"),
  TOO_MANY_JOINS("SC3006"),
  TOO_LONG("SC3020");

  private final String code;

  SqlError(String code) {
    this.code = code;
  }

  /** A 400 whose message is the JSON that SDKs show. Pass users' text as a fact. */
  public RequestException at(Span span, String template, Object... facts) {
    JsonObject.Builder error = JsonObject.builder().put("severity", "Error");
    if (!span.equals(Span.NONE)) {
      error.put(
          "location",
          JsonObject.builder().put("start", span.start()).put("end", span.end()).build());
    }
    error.put("code", code).put("message", String.format(Locale.ROOT, template, facts));
    return Failure.BAD_REQUEST.because("%s", JsonObject.of("errors", JsonArray.of(error.build())));
  }
}
