package io.orrery.sql.syntax;

/** A stretch of the query text, in characters from 0, with the end excluded. */
public record Span(int start, int end) {
  /** For nodes that a rewrite made, and errors that concern the whole query. */
  public static final Span NONE = new Span(0, 0);
}
