package io.orrery.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.partition.Price;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The price that a report's costs rest on, and the files that it is written to. */
public final class ReportingOptions {
  private static final double MAX_PRICE = 1000;
  private static final String PAGE_START = "<!doctype html>";

  @Option(
      names = "--price",
      paramLabel = "DOLLARS",
      description = "The price of 100 RU/s for an hour. Default: 0.008.")
  private double price = Price.LIST.dollarsPerHundredRuHour();

  @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as one page.")
  private @Nullable Path html;

  @Option(
      names = "--write-workload",
      paramLabel = "FILE",
      description = "Also write the workload to a new file, to edit and give to orrery advise.")
  private @Nullable Path workload;

  /** What is wrong with the options, if anything. Ask before the long work begins. */
  public Optional<String> fault() throws IOException {
    if (!(price >= 0 && price <= MAX_PRICE)) {
      return Optional.of(Text.format("--price must be from 0 to %,.0f.", MAX_PRICE));
    }
    if (workload != null && Files.exists(workload)) {
      return Optional.of(workload + " exists already, and may hold your edits. Name a new file.");
    }
    // With --html before a list of inputs, the first of them is taken for the page.
    if (html != null && holdsOtherThanAPage(html)) {
      return Optional.of(html + " is not a web page, and would be overwritten. Name another file.");
    }
    return Optional.empty();
  }

  private static boolean holdsOtherThanAPage(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(PAGE_START.length()), UTF_8);
      return !start.isEmpty() && !start.equalsIgnoreCase(PAGE_START);
    }
  }

  public Price price() {
    return new Price(price);
  }

  public @Nullable Path html() {
    return html;
  }

  public @Nullable Path workload() {
    return workload;
  }

  /** Writes the workload, if one was asked for, and never over another file. */
  public void writeWorkload(String yaml) throws IOException {
    if (workload != null) {
      Files.writeString(workload, yaml, StandardOpenOption.CREATE_NEW);
    }
  }
}
