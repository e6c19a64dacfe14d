package io.orrery.model.search;

import java.util.List;

/** The paths that have a vector or full-text index, in order of path. */
public record SearchFields(List<VectorEmbedding> vectors, List<TextField> texts) {
  public boolean isEmpty() {
    return vectors.isEmpty() && texts.isEmpty();
  }
}
