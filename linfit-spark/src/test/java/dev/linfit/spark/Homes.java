package dev.linfit.spark;

import dev.linfit.data.Column;
import dev.linfit.data.Field;
import dev.linfit.data.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Made-up sales, as a table and as Datasets. The town Zell has three neighbouring rows, total is a
 * + b, sold is a timestamp, and age has gaps.
 */
final class Homes {
  static final int ROWS = 5000;
  static final StructType SCHEMA =
      StructType.fromDDL(
          "price double, a double, b int, total double, age double, town string, sold timestamp, w double");
  static final List<Row> LIST = rows();
  static final Table TABLE = table(LIST);

  private static final Map<Integer, Dataset<Row>> CACHED = new HashMap<>();

  private Homes() {}

  static Dataset<Row> cached(int partitions) {
    return CACHED.computeIfAbsent(
        partitions,
        count -> {
          Dataset<Row> homes = Sparks.partitioned(LIST, SCHEMA, count).cache();
          homes.count();
          return homes;
        });
  }

  private static List<Row> rows() {
    Random random = new Random(7);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      double a = Math.rint(64 * random.nextGaussian()) / 16;
      int b = random.nextInt(9);
      double age = 1 + 50 * random.nextDouble();
      int town = random.nextInt(3);
      long seconds = random.nextInt(86_400);
      double price =
          90
              + 2 * a
              - b
              + 0.1 * a * b
              - 0.2 * age
              + 3 * town
              + seconds / 4e4
              + 9 * random.nextGaussian();
      rows.add(
          RowFactory.create(
              price,
              a,
              b,
              a + b,
              i % 41 == 0 ? null : age,
              i >= 4000 && i < 4003 ? "Zell" : List.of("Aue", "Bonn", "Celle").get(town),
              Instant.ofEpochSecond(1_700_000_000 + seconds),
              (double) random.nextInt(1, 4)));
    }
    return rows;
  }

  static Table table(List<Row> rows) {
    double[] sold =
        rows.stream().mapToDouble(row -> (double) row.<Instant>getAs(6).getEpochSecond()).toArray();
    return Table.builder()
        .name(SparkData.NAME)
        .add("price", numbers(rows, 0))
        .add("a", numbers(rows, 1))
        .add("b", numbers(rows, 2))
        .add("total", numbers(rows, 3))
        .add("age", numbers(rows, 4))
        .add("town", rows.stream().map(row -> row.getString(5)).toArray(String[]::new))
        .add(new Field("sold", Field.Type.TIMESTAMP), new Column.Numbers(sold))
        .add("w", numbers(rows, 7))
        .build();
  }

  private static double[] numbers(List<Row> rows, int column) {
    return rows.stream()
        .mapToDouble(
            row -> row.isNullAt(column) ? Double.NaN : row.<Number>getAs(column).doubleValue())
        .toArray();
  }
}
