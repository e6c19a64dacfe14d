package io.orrery.index;

import io.orrery.model.JsonValue;
import io.orrery.model.search.SearchFields;
import io.orrery.model.search.TextField;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.analysis.ItemReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The index of one container, as its one writer sees it. */
public final class ItemIndex implements AutoCloseable {
  static final String TERMS = "terms";
  static final String NUMBER = "number";
  static final String LOCATOR = "locator";

  /** Names the saved progress. Change it with the terms' layout, and old indexes are rebuilt. */
  private static final String PROGRESS = "progress-1";

  private static final double BUFFER_MEGABYTES = 24;
  private static final double LARGEST_SEGMENTS_SHARE = 0.75;

  /** A graph is on the heap while it is built, at some 400 bytes an item. */
  private static final long MAX_JOINED_ITEMS =
      Math.min(1_000_000, Runtime.getRuntime().maxMemory() / 2048);

  /** Lucene tells of each JDK feature that it finds. The logger is held so that it stays quiet. */
  private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

  /** Joins take turns, as the heap is the whole process's. */
  private static final AtomicReference<@Nullable ItemIndex> LAST_TO_JOIN = new AtomicReference<>();

  private final GraphFormat graphs = new GraphFormat();
  private final Directory directory;
  private final IndexWriter writer;
  private final SearchFields search;
  private final ItemReader searchedPaths;
  private final ItemTokens tokens;
  private final NumericDocValuesField number = new NumericDocValuesField(NUMBER, 0);
  private final BinaryDocValuesField locator = new BinaryDocValuesField(LOCATOR, new BytesRef());
  private final List<Field> document;

  /**
   * Opens an index, or starts an empty one.
   *
   * @param folder null to keep it in memory
   * @param afterMerge is told, on another thread, when a new {@link #view} would be quicker to
   *     search
   * @throws IOException if it is damaged
   */
  public ItemIndex(@Nullable Path folder, SearchFields search, Runnable afterMerge)
      throws IOException {
    this.search = search;
    searchedPaths =
        ItemReader.of(
            Stream.concat(
                    search.vectors().stream().map(VectorEmbedding::path),
                    search.texts().stream().map(TextField::path))
                .toList());
    tokens = new ItemTokens(search.vectors());
    document = List.of(new Field(TERMS, tokens, termsType()), number, locator);

    LUCENE_LOG.setLevel(Level.SEVERE);
    directory = folder == null ? new ByteBuffersDirectory() : FSDirectory.open(folder);
    try {
      checkIntegrity();
      writer =
          new IndexWriter(directory, config()) {
            @Override
            protected void mergeSuccess(MergePolicy.OneMerge merge) {
              afterMerge.run();
            }
          };
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(directory);
      throw e;
    }
  }

  private void checkIntegrity() throws IOException {
    if (DirectoryReader.indexExists(directory)) {
      try (DirectoryReader saved = DirectoryReader.open(directory)) {
        for (LeafReaderContext leaf : saved.leaves()) {
          leaf.reader().checkIntegrity();
        }
      }
    }
  }

  private IndexWriterConfig config() {
    var merges = new TieredMergePolicy();
    merges.setNoCFSRatio(0);
    return new IndexWriterConfig(null)
        .setIndexSort(new Sort(new SortField(NUMBER, SortField.Type.LONG)))
        .setCodec(new IndexCodec(graphs))
        .setMergePolicy(merges)
        .setUseCompoundFile(false)
        .setMaxFullFlushMergeWaitMillis(0)
        .setRAMBufferSizeMB(BUFFER_MEGABYTES)
        .setCommitOnClose(false);
  }

  private static FieldType termsType() {
    var type = new FieldType();
    type.setIndexOptions(IndexOptions.DOCS);
    type.setOmitNorms(true);
    type.freeze();
    return type;
  }

  /** An index that was saved with other search fields has no progress, and so is built again. */
  private String progressName() {
    return search.isEmpty() ? PROGRESS : PROGRESS + search;
  }

  /** What was given with the last {@link #save}. */
  public Optional<String> savedProgress() {
    for (Map.Entry<String, String> entry : writer.getLiveCommitData()) {
      if (entry.getKey().equals(progressName())) {
        return Optional.of(entry.getValue());
      }
    }
    return Optional.empty();
  }

  /** Adds an item whose number the index has never held. */
  public void add(IndexedItem item) throws IOException {
    tokens.start(item);
    number.setLongValue(item.number());
    locator.setBytesValue(item.locator());
    writer.addDocument(search.isEmpty() ? document : withSearchFields(item));
  }

  private List<Field> withSearchFields(IndexedItem item) {
    List<Field> fields = new ArrayList<>(document);
    JsonValue value =
        searchedPaths.read(
            item.bytes(), item.jsonOffset(), item.bytes().length - item.jsonOffset());
    search.vectors().forEach(embedding -> new VectorField(embedding).addTo(fields, value));
    search.texts().forEach(text -> new WordsField(text).addTo(fields, value));
    return fields;
  }

  public void remove(long creationNumber) throws IOException {
    writer.deleteDocuments(new Term(TERMS, new TermBytes().creationNumber(creationNumber).get()));
  }

  public void clear() throws IOException {
    writer.deleteAll();
  }

  /** A view of every change so far. The caller closes it. */
  public IndexView view() throws IOException {
    return new IndexView(DirectoryReader.open(writer), search);
  }

  /**
   * For when writes have stopped, and says whether segments are being merged. A vector search goes
   * through each segment's graph, so they are joined once a fair share lies outside the largest.
   */
  public boolean tidy(IndexView current) throws IOException {
    IntSummaryStatistics sizes = current.segmentSizes();
    boolean isWorthwhile =
        sizes.getSum() <= MAX_JOINED_ITEMS
            && sizes.getMax() < LARGEST_SEGMENTS_SHARE * sizes.getSum();
    if (hasGraphsOnDisk() && isWorthwhile && !isMerging() && takesTurnToJoin()) {
      writer.forceMerge(1, false);
    }
    return isMerging();
  }

  /** A join copies the index, which in memory would double it. */
  private boolean hasGraphsOnDisk() {
    return directory instanceof FSDirectory
        && search.vectors().stream()
            .anyMatch(vector -> vector.index() == VectorEmbedding.Index.APPROXIMATE);
  }

  private boolean takesTurnToJoin() {
    return equals(
        LAST_TO_JOIN.updateAndGet(last -> last != null && last.isMerging() ? last : this));
  }

  private boolean isMerging() {
    synchronized (writer) {
      return !writer.getMergingSegments().isEmpty();
    }
  }

  /** Makes every change so far durable, with a note of how far they go. */
  public void save(String progress) throws IOException {
    writer.setLiveCommitData(Map.of(progressName(), progress).entrySet());
    writer.commit();
  }

  /** Drops what was not saved. Views that are still open go on working. */
  @Override
  public void close() {
    graphs.stop();
    IOUtils.closeWhileHandlingException(writer, directory);
    LAST_TO_JOIN.compareAndSet(this, null);
  }
}
