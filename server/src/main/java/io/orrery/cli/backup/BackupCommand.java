package io.orrery.cli.backup;

import io.orrery.cli.common.ClientCommand;
import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Text;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.engine.backup.BackupFile;
import io.orrery.engine.backup.Backups;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.store.DataDirectory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code orrery backup}. */
@Command(
    name = "backup",
    description = "Copy a running server's data, as of one moment, to a file.")
public final class BackupCommand extends ClientCommand {
  private static final ResourcePath BACKUPS = ResourcePath.of("backups").inOrreryApi();

  @Parameters(paramLabel = "FILE", description = "The file to create.")
  private @Nullable Path file;

  record Result(String file, long bytes) {}

  @Override
  protected int run(OrreryClient client) throws IOException {
    Path target = Objects.requireNonNull(file).toAbsolutePath();
    Path folder = target.getParent();
    if (folder == null || Files.exists(target)) {
      throw new CommandException("%s exists. Name a new file for the backup.", target);
    }
    Files.createDirectories(folder);
    // It gets its name only once it is whole. A temporary file is private to its owner.
    Path partial = Files.createTempFile(folder, target.getFileName() + ".", ".partial");
    partial.toFile().deleteOnExit();
    try {
      download(client, partial);
      try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(partial, target);
      DataDirectory.syncFolder(folder);
    } finally {
      Files.deleteIfExists(partial);
    }
    var result = new Result(target.toString(), Files.size(target));
    if (json()) {
      printJson(result);
    } else {
      out().println(Text.printable("Wrote " + Text.bytes(result.bytes()) + " to " + file + "."));
    }
    return SUCCESS;
  }

  private void download(OrreryClient client, Path partial) throws IOException {
    Backups.Begun backup = client.call(Verb.POST, BACKUPS).as(Backups.Begun.class);
    ResourcePath path = BACKUPS.child(backup.id());
    try (OutputStream out =
            BackupFile.start(Files.newOutputStream(partial), backup.formatVersion());
        Progress bar = Progress.ofBytes(err(), "Backing up", Progress.UNKNOWN)) {
      long bytes = 0;
      byte[] page = OrreryClient.await(ask(client, path, 0)).orThrow().body();
      for (int number = 1; page.length > 0; number++) {
        CompletableFuture<Reply> next = ask(client, path, number);
        out.write(page);
        bytes += page.length;
        bar.update(bytes);
        page = OrreryClient.await(next).orThrow().body();
      }
    } catch (IOException e) {
      client.call(Verb.DELETE, path);
      throw e;
    }
  }

  private static CompletableFuture<Reply> ask(OrreryClient client, ResourcePath backup, int page) {
    return client.send(Verb.GET, backup.child("pages", Integer.toString(page)), new Headers());
  }
}
