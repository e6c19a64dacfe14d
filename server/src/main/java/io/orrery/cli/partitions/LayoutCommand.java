package io.orrery.cli.partitions;

import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Paragraph;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.partition.report.LayoutChange;

/** A command that changes physical partitions, then says what it did and shows the result. */
abstract class LayoutCommand extends ContainerCommand {

  abstract LayoutChange change(PartitionClient partitions);

  abstract String summary(LayoutChange change);

  @Override
  protected final int run(ContainerClient container) {
    LayoutChange change = change(new PartitionClient(container));
    if (json()) {
      printJson(change);
    } else {
      Paragraph.print(out(), summary(change));
      out().println();
      ChangePrinter.print(out(), change);
    }
    return SUCCESS;
  }
}
