package io.orrery.partition.report;

import java.util.List;

/** A container's RU/s and its physical partitions, in hash order. */
public record LayoutFigures(int throughput, List<RangeFigures> ranges) {}
