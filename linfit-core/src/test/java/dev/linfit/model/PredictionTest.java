package dev.linfit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linfit.Examples;
import dev.linfit.Linfit;
import dev.linfit.data.InputException;
import dev.linfit.data.Table;
import dev.linfit.design.Missing;
import dev.linfit.design.Options;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictionTest {
  @Test
  void singleRowsOnManyThreadsEqualTheBatchToTheBit() {
    Table boston = Examples.table("boston");
    for (String formula :
        List.of("medv ~ poly(lstat, 3) * rm + factor(rad)", "medv ~ poly(tax, 9, raw = TRUE)")) {
      LinearModel model = Linfit.fit(formula, boston);
      Predictor predictor = model.predictor(Interval.prediction(0.9));
      double[] single =
          IntStream.range(0, boston.rowCount())
              .parallel()
              .mapToDouble(
                  r ->
                      predictor
                          .predict(
                              predictor.columns().stream()
                                  .mapToDouble(c -> boston.numbers(c)[r])
                                  .toArray())
                          .fit())
              .toArray();
      assertThat(single).isEqualTo(model.predict(boston).values()).doesNotContain(Double.NaN);
    }
  }

  @Test
  void saysWhyARowHasNoValue() {
    LinearModel model = Linfit.fit("Sales ~ log(Price) + ShelveLoc", Examples.table("carseats"));
    assertThat(model.predict(Map.of("Price", 100, "ShelveLoc", "Poor")).problem())
        .contains("'Poor' of ShelveLoc");
    assertThat(model.predict(Map.of("Price", Double.NaN, "ShelveLoc", "Bad")).problem())
        .isEqualTo("Price is missing");
    assertThat(model.predict(Map.of("Price", -1, "ShelveLoc", "Bad")).problem())
        .startsWith("log(Price) is undefined");
    Prediction far = model.predict(Map.of("Price", 900, "ShelveLoc", "Bad"));
    assertThat(far.problem()).isNull();
    assertThat(far.outsideRange()).containsExactly("Price");
    assertThatThrownBy(() -> model.predict(Map.of("Price", 100)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("ShelveLoc");
    assertThatThrownBy(() -> model.predict(Map.of("Price", "dear", "ShelveLoc", "Bad")))
        .hasMessageContaining("'dear'");
  }

  @Test
  void predictsOnlyWhereAnAliasedColumnKeepsItsPattern() {
    Table table =
        Table.builder()
            .add("a", new int[] {1, 2, 3, 5})
            .add("b", new double[] {0.1, 0.2, 0.3, 0.5})
            .add("y", new int[] {1, 3, 2, 6})
            .build();
    Predictor predictor = Linfit.fit("y ~ a + b", table).predictor(Interval.NONE);
    assertThat(predictor.predict(7000, 700).problem()).isNull();
    assertThat(predictor.predict(4, 0.4001).problem()).startsWith("not estimable: b");
  }

  @Test
  void appliesTheStoredFillsAndNeedsNoColumnThatWasTakenOut() {
    LinearModel model =
        Linfit.fit(
            "Temp ~ . - Solar.R - Month - Day",
            Examples.table("airquality"),
            Options.defaults().withMissing(Missing.MEDIAN));
    Table fresh =
        Table.builder()
            .add("wind", new int[] {10, 10})
            .add("Ozone", new double[] {Double.NaN, 31.5})
            .build();
    double[] values = model.predict(fresh).values();
    assertThat(values[0])
        .isNotNaN()
        .isEqualTo(values[1])
        .isEqualTo(model.predictor(Interval.NONE).predict(Double.NaN, 10).fit());
  }
}
