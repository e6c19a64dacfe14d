package io.orrery.model.search;

import io.orrery.model.JsonObject;
import java.util.List;
import java.util.Optional;

/** The languages in which text can be searched. */
public enum Language {
  ENGLISH("en-US"),
  FRENCH("fr-FR"),
  GERMAN("de-DE"),
  ITALIAN("it-IT"),
  PORTUGUESE("pt-PT"),
  BRAZILIAN("pt-BR"),
  SPANISH("es-ES");

  private final String tag;

  Language(String tag) {
    this.tag = tag;
  }

  static Optional<Language> in(JsonObject json, String property) {
    return Choices.read(json, property, List.of(values()));
  }

  @Override
  public String toString() {
    return tag;
  }
}
