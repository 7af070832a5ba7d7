package dev.linfit.bench;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The JMH harness for any {@link Work.Call}. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
public class CallBenchmark {
  @Param("fit-tall")
  public String work = "";

  private Supplier<?> job = () -> "";

  @Setup
  public void makeData() {
    Work.Call call = (Work.Call) Works.named(work).get(0);
    job = call.job().apply(call.data().table());
  }

  @Benchmark
  public Object run() {
    return job.get();
  }
}
