package io.orrery.cli.data;

import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Text;
import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code orrery export}. */
@Command(name = "export", description = "Print a container's items as JSON Lines.")
public final class ExportCommand extends ContainerCommand {
  private static final int PAGE_ITEMS = 1000;

  @Option(
      names = "--system-properties",
      description = "Keep _rid, _self, _etag, _attachments and _ts.")
  private boolean systemProperties;

  @Mixin private BudgetOption budget = new BudgetOption();

  @Override
  protected int run(ContainerClient container) {
    Headers options = budget.headers().set(Header.MAX_ITEM_COUNT, PAGE_ITEMS);
    long exported = 0;
    try (Progress progress = Progress.ofCount(err(), "Exporting", Progress.UNKNOWN)) {
      for (Reply page : container.items(options)) {
        for (JsonObject item : page.json().objects("Documents")) {
          out().print(systemProperties ? item : SystemProperties.strip(item));
          out().print('\n');
          exported++;
        }
        flushResults();
        progress.update(exported);
      }
    }
    note("Exported %s from %s.", Text.count(exported, "item"), container.name());
    return SUCCESS;
  }
}
