package io.orrery.partition.report;

/** What a split, merge or redistribution did or, in a dry run, would do. */
public record LayoutChange(LayoutFigures before, LayoutFigures after, boolean dryRun) {}
