package dev.linfit.bench;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fit beside MLlib's. It runs in linfit-spark, so that no other work needs Spark. */
record SparkWork(String name, String description, double goal) implements Work {
  private static final String COMMAND = "mvn -B -q -Pmllib -DskipTests -pl linfit-spark -am test";
  private static final Pattern TIMES = Pattern.compile("linfit (\\S+) s, MLlib (\\S+) s");

  @Override
  public List<Timing> measure() throws IOException, InterruptedException {
    String output = Peer.output(List.of(COMMAND.split(" ")));
    Matcher times = TIMES.matcher(output);
    if (!times.find()) {
      throw new IOException(COMMAND + " printed no times:\n" + output);
    }
    return List.of(
        new Timing(
            "MLlib, p-values and R²",
            goal,
            Double.parseDouble(times.group(2)),
            Double.parseDouble(times.group(1))));
  }
}
