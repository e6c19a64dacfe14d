package io.orrery.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.search.DistanceFunction;
import io.orrery.model.search.ElementType;
import io.orrery.model.search.SearchFields;
import io.orrery.model.search.VectorEmbedding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the graphs of an index's segments are joined. */
class ItemIndexTest {
  private static final SearchFields GRAPH =
      new SearchFields(
          List.of(
              new VectorEmbedding(
                  PropertyPath.of("v"),
                  ElementType.FLOAT32,
                  16,
                  DistanceFunction.COSINE,
                  VectorEmbedding.Index.APPROXIMATE)),
          List.of());

  private final SplittableRandom random = new SplittableRandom(1);
  private final Semaphore merges = new Semaphore(0);
  private long number;

  @TempDir private Path folder;

  private void addSegment(ItemIndex index, int items) throws IOException {
    for (int i = 0; i < items; i++) {
      JsonArray vector = JsonArray.copyOf(random.doubles(16).mapToObj(JsonNumber::of).toList());
      index.add(
          new IndexedItem(
              ++number, new byte[1], new byte[1], Json.toBytes(JsonObject.of("v", vector)), 0));
    }
    index.view().close();
  }

  private static boolean tidy(ItemIndex index) throws IOException {
    try (IndexView view = index.view()) {
      return index.tidy(view);
    }
  }

  private static long segments(ItemIndex index) throws IOException {
    try (IndexView view = index.view()) {
      return view.segmentSizes().getCount();
    }
  }

  @Test
  void graphsAreJoinedOnceAFairShareIsOutsideTheLargest() throws Exception {
    try (var index = new ItemIndex(folder, GRAPH, merges::release)) {
      addSegment(index, 400);
      addSegment(index, 50);
      assertThat(tidy(index)).isFalse();
      assertThat(segments(index)).isEqualTo(2);

      addSegment(index, 150);
      tidy(index);
      merges.acquire();
      assertThat(segments(index)).isOne();
    }
  }

  @Test
  void closingDuringAJoinKeepsWhatWasSaved() throws IOException {
    try (var index = new ItemIndex(folder, GRAPH, merges::release)) {
      addSegment(index, 1000);
      addSegment(index, 1000);
      index.save("both");
      tidy(index);
    }
    try (var index = new ItemIndex(folder, GRAPH, merges::release);
        IndexView view = index.view()) {
      assertThat(index.savedProgress()).contains("both");
      assertThat(view.segmentSizes().getSum()).isEqualTo(2000);
    }
  }

  @Test
  void anIndexInMemoryIsNotCopiedToJoinIt() throws IOException {
    try (var index = new ItemIndex(null, GRAPH, merges::release)) {
      addSegment(index, 50);
      addSegment(index, 50);

      assertThat(tidy(index)).isFalse();
      assertThat(segments(index)).isEqualTo(2);
    }
  }
}
