package io.orrery.store;

import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;

/** The RocksDB options that suit Orrery's keys and writes. None of them changes what is stored. */
final class RocksTuning {
  private static final long MEMTABLE_BYTES = 64L << 20;
  private static final long BLOCK_CACHE_BYTES = 256L << 20;
  private static final long BLOCK_BYTES = 8L << 10;

  /** A read walks through so many entries of a block, and items are far apart in memory. */
  private static final int KEYS_PER_RESTART = 4;

  /** After each deleted container, the next read sorts all the memtable's deleted spans anew. */
  private static final int SPANS_PER_MEMTABLE = 64;

  /** The leading bytes of a key: its container, its table, and the start of any hash. */
  private static final int NEIGHBOURHOOD_BYTES = 8;

  private RocksTuning() {}

  /**
   * Makes the options.
   *
   * @param owner takes each native object, to close it after the database
   */
  static Options options(boolean durable, Consumer<AbstractNativeReference> owner) {
    var filter = new BloomFilter(10);
    var cache = new LRUCache(BLOCK_CACHE_BYTES);
    ColumnFamilyOptions data = data(filter, cache);
    DBOptions files = files(durable);
    var options = new Options(files, data);
    List.of(filter, cache, data, files, options).forEach(owner);
    return options;
  }

  private static ColumnFamilyOptions data(BloomFilter filter, LRUCache cache) {
    // Logs and creation numbers only grow, and a logical partition's keys lie together, so a
    // neighbourhood's last insert is near its next. Java has no setter for that, so it is named.
    var named = new Properties();
    named.setProperty(
        "memtable_insert_with_hint_prefix_extractor", "capped:" + NEIGHBOURHOOD_BYTES);
    named.setProperty(
        "compaction_options_universal",
        "{size_ratio=20;min_merge_width=4;max_size_amplification_percent=100}");
    // Every create first looks for a key that is not there; the Bloom filters make that cheap.
    var tables =
        new BlockBasedTableConfig()
            .setFilterPolicy(filter)
            .setBlockCache(cache)
            .setBlockSize(BLOCK_BYTES)
            .setBlockRestartInterval(KEYS_PER_RESTART);
    return ColumnFamilyOptions.getColumnFamilyOptionsFromProps(named)
        .setTableFormatConfig(tables)
        .setMemtablePrefixBloomSizeRatio(0.02)
        .setMemtableWholeKeyFiltering(true)
        .setWriteBufferSize(MEMTABLE_BYTES)
        .setMaxWriteBufferNumber(3)
        .setMemtableMaxRangeDeletions(SPANS_PER_MEMTABLE)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        // Hashed keys make each new file overlap all others, which levels would rewrite each time.
        .setCompactionStyle(CompactionStyle.UNIVERSAL)
        .setLevel0FileNumCompactionTrigger(8);
  }

  private static DBOptions files(boolean durable) {
    return new DBOptions()
        .setCreateIfMissing(true)
        // Syncing a log that is overwritten in place does not have to sync the file's size too.
        .setRecycleLogFileNum(durable ? 2 : 0)
        .setAvoidFlushDuringShutdown(!durable)
        .setAllowConcurrentMemtableWrite(false)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(2);
  }
}
