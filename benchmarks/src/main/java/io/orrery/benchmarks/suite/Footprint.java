package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** What a server that has imported a large file takes up, and how long it takes to start again. */
final class Footprint {
  private Footprint() {}

  static void report(Report report, Orrery orrery, Path imported) throws IOException {
    report.figure("Resident memory", Figure.megabytes(orrery.residentBytes()), Target.NONE);
    orrery.stop();
    double onDisk = PathUtils.sizeOfDirectory(orrery.data());
    Figure perByte = Figure.number(onDisk / Files.size(imported));
    report.figure("Bytes on disk per byte imported", perByte, Target.NONE);
    report.figure("Launch to first answer", Figure.time(orrery.start()), Target.NONE);
  }
}
