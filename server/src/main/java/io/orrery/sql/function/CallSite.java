package io.orrery.sql.function;

import io.orrery.model.search.Language;
import io.orrery.model.search.TextField;
import io.orrery.model.search.VectorEmbedding;
import org.jspecify.annotations.Nullable;

/**
 * What the container's policies say about one call of a search function.
 *
 * @param embedding the vector policy of the path that is passed to it, if that has one
 * @param language the language of the path that is its first argument
 * @param textIndex the full-text index of that path, if it has one
 */
public record CallSite(
    boolean planar,
    @Nullable VectorEmbedding embedding,
    Language language,
    @Nullable TextField textIndex) {}
