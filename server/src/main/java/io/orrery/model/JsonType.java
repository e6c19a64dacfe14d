package io.orrery.model;

/** The kinds of value, declared in the order in which ORDER BY sorts them. */
public enum JsonType {
  UNDEFINED,
  NULL,
  BOOLEAN,
  NUMBER,
  STRING,
  ARRAY,
  OBJECT
}
