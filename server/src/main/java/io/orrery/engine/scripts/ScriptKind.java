package io.orrery.engine.scripts;

import io.orrery.model.protocol.ResourceId;

/** The kinds of JavaScript that a container keeps. */
public enum ScriptKind {
  PROCEDURE('p', "stored procedure", ResourceId.ChildKind.PROCEDURE, 100),
  TRIGGER('t', "trigger", ResourceId.ChildKind.TRIGGER, 100),
  FUNCTION('f', "user-defined function", ResourceId.ChildKind.FUNCTION, 50);

  private final byte tag;
  private final String noun;
  private final ResourceId.ChildKind ridKind;
  private final int limit;

  ScriptKind(char tag, String noun, ResourceId.ChildKind ridKind, int limit) {
    this.tag = (byte) tag;
    this.noun = noun;
    this.ridKind = ridKind;
    this.limit = limit;
  }

  byte tag() {
    return tag;
  }

  ResourceId.ChildKind ridKind() {
    return ridKind;
  }

  /** How many a container can have. */
  int limit() {
    return limit;
  }

  @Override
  public String toString() {
    return noun;
  }
}
