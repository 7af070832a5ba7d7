package dev.linfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.linfit.Linfit;
import dev.linfit.model.LinearModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.ml.regression.LinearRegressionSummary;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * Prints the median seconds of a fit with p-values and R², by linfit and by MLlib, taking turns in
 * one session. Each has the rows cached in the form that it wants, so assembling is not timed.
 */
public final class BesideMllib {
  private static final int ROWS = 2_000_000;
  private static final int PREDICTORS = 20;
  private static final int PARTITIONS = 4;
  private static final int WARM_UPS = 2;
  private static final int RUNS = 5;

  private BesideMllib() {}

  public static void main(String[] args) {
    SparkSession session = Loopback.session("local[2]").getOrCreate();
    try {
      String[] names =
          IntStream.rangeClosed(1, PREDICTORS).mapToObj(j -> "x" + j).toArray(String[]::new);
      Dataset<Row> columns = cached(rows(session, names));
      Dataset<Row> vectors =
          cached(
              new VectorAssembler()
                  .setInputCols(names)
                  .setOutputCol("features")
                  .transform(columns)
                  .select("y", "features"));
      time(List.of(() -> linfit(columns, names), () -> mllib(vectors)));
    } finally {
      session.stop();
    }
  }

  /** Predictors that correlate at 0.2, and a response that depends on every second one. */
  private static Dataset<Row> rows(SparkSession session, String[] names) {
    Dataset<Row> rows = session.range(0, ROWS, 1, PARTITIONS).selectExpr("randn(0) / 2 common");
    for (int j = 0; j < names.length; j++) {
      rows =
          rows.withColumn(names[j], functions.expr("common + randn(%d)".formatted(100 * (j + 2))));
    }
    String signal =
        IntStream.range(0, names.length / 2)
            .mapToObj(j -> names[2 * j])
            .collect(Collectors.joining(" + "));
    return rows.withColumn("y", functions.expr(signal + " + 2 * randn(100)")).drop("common");
  }

  private static Dataset<Row> cached(Dataset<Row> rows) {
    assertThat(rows.cache().count()).isEqualTo(ROWS);
    return rows;
  }

  private static double[] linfit(Dataset<Row> columns, String[] names) {
    LinearModel model = Linfit.fit("y ~ .", SparkData.of(columns));
    double[] results = new double[names.length + 1];
    Arrays.setAll(
        results, j -> j < names.length ? model.coefficient(names[j]).p() : model.summary().r2());
    return results;
  }

  private static double[] mllib(Dataset<Row> vectors) {
    LinearRegressionSummary summary =
        new LinearRegression().setSolver("normal").setLabelCol("y").fit(vectors).summary();
    // R² takes the place of the intercept's p-value, which comes last.
    double[] results = summary.pValues().clone();
    results[PREDICTORS] = summary.r2();
    return results;
  }

  private static void time(List<Supplier<double[]>> fits) {
    double[][] seconds = new double[fits.size()][WARM_UPS + RUNS];
    double[][] results = new double[fits.size()][];
    for (int run = 0; run < WARM_UPS + RUNS; run++) {
      for (int fit = 0; fit < fits.size(); fit++) {
        long start = System.nanoTime();
        results[fit] = fits.get(fit).get();
        seconds[fit][run] = (double) (System.nanoTime() - start) / 1e9;
      }
      assertThat(results[0]).containsExactly(results[1], within(1e-6));
    }
    System.out.println("linfit " + median(seconds[0]) + " s, MLlib " + median(seconds[1]) + " s");
  }

  private static double median(double[] seconds) {
    return Arrays.stream(seconds).skip(WARM_UPS).sorted().toArray()[RUNS / 2];
  }
}
