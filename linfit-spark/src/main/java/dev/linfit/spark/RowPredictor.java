package dev.linfit.spark;

import dev.linfit.data.Batch;
import dev.linfit.data.Column;
import dev.linfit.data.Field;
import dev.linfit.data.InputException;
import dev.linfit.data.Read;
import dev.linfit.design.Input;
import dev.linfit.io.ReadOptions;
import dev.linfit.model.Interval;
import dev.linfit.model.LinearModel;
import dev.linfit.model.Prediction;
import dev.linfit.model.Predictor;
import dev.linfit.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Predicts for each row on the executors. It is a function in Spark's plan, so that the columns
 * beside it are still pruned and a stream can pass through it.
 */
final class RowPredictor implements UDF1<Row, Row> {
  private static final long serialVersionUID = 1L;
  private static final String RESULT = "result";

  private final LinearModel model;
  private final Interval interval;
  private final Selection selection;
  private final List<String> names;

  /** Each task has a copy of its own of this function. */
  private transient @Nullable Workspace workspace;

  private record Workspace(
      Function1<Object, Object> toInternal, BatchReader reader, Predictor predictor) {}

  private RowPredictor(
      LinearModel model, Interval interval, Selection selection, List<String> names) {
    this.model = model;
    this.interval = interval;
    this.selection = selection;
    this.names = names;
  }

  /**
   * The Dataset with the added columns after its own.
   *
   * @throws InputException if a predictor is absent, or has another type than in training
   */
  static Dataset<Row> addTo(
      Dataset<?> dataset, LinearModel model, Interval interval, StructType added) {
    List<Input> inputs = model.design().predictorInputs();
    Set<String> notText = new HashSet<>();
    for (Input input : inputs) {
      if (input.field().type() != Field.Type.TEXT) {
        notText.add(Names.fold(input.name()));
      }
    }
    SparkData data =
        new SparkData(
            dataset,
            SparkData.NAME,
            ReadOptions.defaults(),
            name -> notText.contains(Names.fold(name)),
            false);
    // This checks the columns as the command line does, and reads no rows.
    var unused = model.predict(data);
    Map<String, Read> reads = new LinkedHashMap<>();
    for (Input input : inputs) {
      int position = data.position(input.name());
      if (input.holdsText()) {
        reads.putIfAbsent(input.name(), new Read(position, Input.labels(input.field()).form()));
      } else {
        reads.put(input.name(), Read.values(position));
      }
    }
    Selection selection = data.passes().select(List.copyOf(reads.values()));
    RowPredictor predictor =
        new RowPredictor(model, interval, selection, List.copyOf(reads.keySet()));
    return Selection.renamed(dataset)
        .withColumn(
            RESULT,
            functions.udf(predictor, added).apply(functions.struct(selection.expressions())))
        .select(underOwnNames(dataset.schema(), added));
  }

  private static org.apache.spark.sql.Column[] underOwnNames(StructType own, StructType added) {
    List<org.apache.spark.sql.Column> columns = new ArrayList<>();
    for (StructField field : own.fields()) {
      columns.add(
          functions.col(Selection.plainName(columns.size())).as(field.name(), field.metadata()));
    }
    for (String name : added.fieldNames()) {
      columns.add(functions.col(RESULT).getField(name).as(name));
    }
    return columns.toArray(org.apache.spark.sql.Column[]::new);
  }

  @Override
  public Row call(Row row) {
    Prediction prediction = predict(row);
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(orNull(prediction.fit()));
    if (interval.kind() != Interval.Kind.NONE) {
      cells.add(orNull(prediction.lower()));
      cells.add(orNull(prediction.upper()));
    }
    cells.add(prediction.problem());
    List<String> outside = prediction.outsideRange();
    cells.add(outside.isEmpty() ? null : String.join(" ", outside));
    return RowFactory.create(cells.toArray());
  }

  private Prediction predict(Row row) {
    if (workspace == null) {
      workspace =
          new Workspace(
              CatalystTypeConverters.createToCatalystConverter(row.schema()),
              new BatchReader(selection, 1, 0),
              model.predictor(interval));
    }
    InternalRow internal = (InternalRow) workspace.toInternal().apply(row);
    Batch batch;
    try {
      batch = workspace.reader().next(new Cursor.OfRows(List.of(internal).iterator()));
    } catch (InputException strayWord) {
      // No driver waits here to unwrap a fault, and a row has no number in a plan.
      String problem = String.valueOf(strayWord.getMessage()).replaceFirst("^.*?(?=column ')", "");
      return new Prediction(Double.NaN, Double.NaN, Double.NaN, problem, List.of());
    }
    Map<String, @Nullable Object> values = new HashMap<>();
    for (int read = 0; read < names.size(); read++) {
      if (batch.columns().get(read) instanceof Column.Text text) {
        int code = text.codes()[0];
        values.put(names.get(read), code == Column.Text.MISSING ? null : text.labels()[code]);
      } else {
        values.put(names.get(read), batch.numbers(read)[0]);
      }
    }
    return workspace.predictor().predict(values);
  }

  private static @Nullable Double orNull(double value) {
    return Double.isNaN(value) ? null : value;
  }
}
