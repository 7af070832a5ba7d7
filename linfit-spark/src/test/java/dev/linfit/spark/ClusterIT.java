package dev.linfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.linfit.Linfit;
import dev.linfit.design.Options;
import dev.linfit.inference.Inference;
import dev.linfit.inference.StandardErrors;
import dev.linfit.io.CsvOutput;
import dev.linfit.io.ModelFile;
import dev.linfit.model.LinearModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submits the built jar to a master with two workers, each executor a JVM of its own. */
class ClusterIT {
  private static final String FORMULA = "price ~ . + a:b";
  private static final int PARTS = 10;
  private static final Path SPARK_HOME =
      Path.of(System.getProperty("spark.home", "target/spark-home")).toAbsolutePath();

  @TempDir Path folder;

  @Test
  void executorsInOtherJvmsGiveTheLocalFit() throws Exception {
    Path saved = folder.resolve("model.json");
    submit("fit", parts().toString(), FORMULA, "--se=hc3", "--json", "--save=" + saved);

    Inference hc3 = Inference.defaults().withStandardErrors(StandardErrors.HC3);
    LinearModel local = Linfit.fit(FORMULA, Homes.TABLE, Options.defaults(), hc3);
    Results.assertSame(
        new ObjectMapper().readTree(folder.resolve("out").toFile()), Results.json(local), "");
    Results.assertSame(Results.json(ModelFile.load(saved)), Results.json(local), "");
    assertThat(Files.readString(folder.resolve("log"))).contains("(executor 0)", "(executor 1)");
  }

  private Path parts() throws IOException {
    ByteArrayOutputStream csv = new ByteArrayOutputStream();
    CsvOutput.write(Homes.TABLE, csv);
    List<String> lines = csv.toString(StandardCharsets.UTF_8).lines().toList();
    Path parts = Files.createDirectory(folder.resolve("homes"));
    int rows = Homes.ROWS / PARTS;
    for (int part = 0; part < PARTS; part++) {
      List<String> own = new ArrayList<>(lines.subList(1 + part * rows, 1 + (part + 1) * rows));
      own.add(0, lines.get(0));
      Files.write(parts.resolve(part + ".csv"), own);
    }
    return parts;
  }

  private void submit(String... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-Xmx1g",
            "-cp",
            SPARK_HOME.resolve("jars") + "/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master=local-cluster[2,1,1024]",
            "--conf=spark.driver.host=127.0.0.1",
            "--conf=spark.ui.enabled=false",
            "--conf=spark.log.level=INFO",
            "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
            "--conf=spark.cores.max=2",
            "--conf=spark.sql.files.maxPartitionBytes=1m",
            Path.of("target", "linfit-spark.jar").toAbsolutePath().toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("log").toFile());
    builder.environment().put("SPARK_HOME", SPARK_HOME.toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    Process driver = builder.start();
    try {
      assertThat(driver.waitFor(5, TimeUnit.MINUTES)).as("the driver ends").isTrue();
      assertThat(driver.exitValue()).as(Files.readString(folder.resolve("log"))).isZero();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
  }
}
