package io.orrery.benchmarks.harness;

/** One benchmark. It throws if an answer is wrong, since speed then means nothing. */
public interface Benchmark {
  void run(Run run) throws Exception;
}
