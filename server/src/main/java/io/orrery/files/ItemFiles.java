package io.orrery.files;

import io.orrery.model.JsonObject;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Some files of items, which can be read any number of times, in constant memory. */
public final class ItemFiles implements Closeable {
  private static final Path STANDARD_INPUT = Path.of("-");
  private static final Pattern TABLE_NAME = Pattern.compile("(?i)\\.[ct]sv(\\.gz)?$");
  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)(\\.gz)?$");
  private static final Pattern JSON_START = Pattern.compile("\\s*+[\\[{]");

  /** Receives the contents of files, in order. */
  public interface Visitor {
    /** Takes an item, and says whether to go on. */
    boolean item(FileItem item);

    void problem(Problem problem);

    /** Hears, before each item, how many of {@link #totalBytes()} have been read. */
    default void progress(long bytesRead) {}
  }

  private record Input(Path path, String name, boolean isTable, long bytes) {}

  private final ReadOptions options;
  private final CsvSchema schema;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Path> copies = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();

  private ItemFiles(ReadOptions options) {
    this.options = options;
    this.schema = new CsvSchema(options);
  }

  /**
   * Checks that each file can be read, and learns the types of CSV columns. The path {@code -}
   * stands for standard input.
   *
   * @throws IOException with a message for the user, if a file is unreadable or ambiguous
   */
  public static ItemFiles open(List<Path> paths, ReadOptions options) throws IOException {
    var files = new ItemFiles(options);
    try {
      for (Path path : paths) {
        files.add(path);
      }
      files.requireColumns(options.textColumns());
      files.requireColumns(options.numberColumns());
    } catch (IOException e) {
      files.close();
      throw e;
    }
    files.notices.addAll(files.schema.notices());
    return files;
  }

  private void add(Path given) throws IOException {
    String name = given.equals(STANDARD_INPUT) ? "(standard input)" : given.toString();
    Path path = rereadable(given).toAbsolutePath().normalize();
    try (TextFile file = TextFile.open(path, name, options.encoding())) {
      boolean isTable = isTable(file);
      if (isTable) {
        var rows = new CsvRows(file, options, reportedWhenRead -> {});
        rows.titleNotice().ifPresent(notices::add);
        schema.learn(rows);
      }
      inputs.add(new Input(path, name, isTable, Files.size(path)));
    }
  }

  /** The file itself or, since a pipe can be read only once, a temporary copy. */
  private Path rereadable(Path path) throws IOException {
    boolean isStandardInput = path.equals(STANDARD_INPUT);
    if (!isStandardInput && (Files.isRegularFile(path) || Files.isDirectory(path))) {
      return path;
    }
    try (InputStream in = isStandardInput ? System.in : Files.newInputStream(path)) {
      Path copy = Files.createTempFile("orrery-input-", "");
      copies.add(copy);
      copy.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      return copy;
    }
  }

  static boolean isTable(TextFile file) {
    if (TABLE_NAME.matcher(file.name()).find()) {
      return true;
    }
    return !JSON_NAME.matcher(file.name()).find() && !JSON_START.matcher(file.head()).lookingAt();
  }

  private void requireColumns(Set<String> names) throws IOException {
    for (String name : names) {
      if (!name.equals("*") && !schema.hasColumn(name)) {
        throw new IOException("No CSV file has a column named '" + name + "'.");
      }
    }
  }

  /** Sentences that tell the user what was inferred about the files. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** The size of the files on disk. */
  public long totalBytes() {
    return inputs.stream().mapToLong(Input::bytes).sum();
  }

  /** Reads the files from their beginning, until they end or the visitor has had enough. */
  public void read(Visitor visitor) throws IOException {
    long bytesBefore = 0;
    for (Input input : inputs) {
      try (TextFile file = TextFile.open(input.path(), input.name(), options.encoding())) {
        ItemSource items = itemsOf(file, input.isTable(), visitor::problem);
        long ordinal = 0;
        for (JsonObject json = items.next(); json != null; json = items.next()) {
          visitor.progress(bytesBefore + file.bytesRead());
          if (!visitor.item(new FileItem(json, items.location(), input.path(), ordinal++))) {
            return;
          }
        }
      }
      bytesBefore += input.bytes();
    }
  }

  private ItemSource itemsOf(TextFile file, boolean isTable, Consumer<Problem> problems)
      throws IOException {
    return isTable
        ? schema.items(new CsvRows(file, options, problems), problems)
        : new JsonItems(file, problems);
  }

  @Override
  public void close() throws IOException {
    for (Path copy : copies) {
      Files.deleteIfExists(copy);
    }
  }
}
