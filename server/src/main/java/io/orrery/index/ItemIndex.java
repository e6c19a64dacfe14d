package io.orrery.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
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

  /** Lucene tells of each JDK feature that it finds. The logger is held so that it stays quiet. */
  private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

  private final Directory directory;
  private final IndexWriter writer;
  private final ItemTokens tokens = new ItemTokens();
  private final NumericDocValuesField number = new NumericDocValuesField(NUMBER, 0);
  private final BinaryDocValuesField locator = new BinaryDocValuesField(LOCATOR, new BytesRef());
  private final List<Field> document =
      List.of(new Field(TERMS, tokens, termsType()), number, locator);

  /**
   * Opens an index, or starts an empty one.
   *
   * @param folder null to keep it in memory
   * @throws IOException if it is damaged
   */
  public ItemIndex(@Nullable Path folder) throws IOException {
    LUCENE_LOG.setLevel(Level.SEVERE);
    directory = folder == null ? new ByteBuffersDirectory() : FSDirectory.open(folder);
    try {
      checkIntegrity();
      writer = new IndexWriter(directory, config());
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

  private static IndexWriterConfig config() {
    var merges = new TieredMergePolicy();
    merges.setNoCFSRatio(0);
    return new IndexWriterConfig(null)
        .setIndexSort(new Sort(new SortField(NUMBER, SortField.Type.LONG)))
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

  /** What was given with the last {@link #save}. */
  public Optional<String> savedProgress() {
    for (Map.Entry<String, String> entry : writer.getLiveCommitData()) {
      if (entry.getKey().equals(PROGRESS)) {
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
    writer.addDocument(document);
  }

  public void remove(long creationNumber) throws IOException {
    writer.deleteDocuments(new Term(TERMS, new TermBytes().creationNumber(creationNumber).get()));
  }

  public void clear() throws IOException {
    writer.deleteAll();
  }

  /** A view of every change so far. The caller closes it. */
  public IndexView view() throws IOException {
    return new IndexView(DirectoryReader.open(writer));
  }

  /** Makes every change so far durable, with a note of how far they go. */
  public void save(String progress) throws IOException {
    writer.setLiveCommitData(Map.of(PROGRESS, progress).entrySet());
    writer.commit();
  }

  /** Drops what was not saved. Views that are still open go on working. */
  @Override
  public void close() {
    IOUtils.closeWhileHandlingException(writer, directory);
  }
}
