package dev.linfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExploreAndSelectTest {
  private static final String BOSTON = Run.example("boston");
  private static final String AWKWARD =
      """
      zip,account,day,price,note,y
      00501,12345678901234567891,2024-01-01,1.50,=1+1,1
      02134,12345678901234567892,,2.25,"a, b",2
      10001,12345678901234567893,2024-01-04,NA,"NA",3
      94110,12345678901234567894,2024-01-09,4,x,
      """;

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), text);
  }

  @Test
  void describesDatesAsDates() throws IOException {
    assertThat(Run.of("describe", file(AWKWARD)).out().replaceAll(" +", " "))
        .contains(
            "4 rows, 6 columns",
            "day date 1 (25.0%) 2024-01-05 4.041 d 2024-01-01",
            "price number 1 (25.0%) 2.583 1.283 1.5 1.875 2.25 3.125 4");
    JsonNode league =
        Run.of("describe", Run.example("hitters"), "--columns", "league", "--json")
            .json()
            .at("/columns/0");
    assertThat(league.get("levels").asInt()).isEqualTo(2);
    assertThat(league.at("/commonest/0/count").asInt()).isEqualTo(175);
  }

  @Test
  void printsCorrelationsToTwoDecimals() {
    assertThat(
            Run.of("cor", BOSTON, "--columns", "tax,medv,rad", "--order", "alphabet")
                .out()
                .replaceAll(" +", " "))
        .contains("medv 1.00 -0.38 -0.47\nrad -0.38 1.00 0.91", "tax rad 0.91");
  }

  @Test
  void prepareChangesOnlyWhatItAccountsFor() throws IOException {
    Run run = Run.of("prepare", file(AWKWARD), "--missing", "mean", "--response", "y");
    assertThat(run.out().lines())
        .containsExactly(
            "zip,account,day,price,note,y",
            "00501,12345678901234567891,2024-01-01,1.50,'=1+1,1",
            "02134,12345678901234567892,2024-01-03,2.25,\"a, b\",2",
            "10001,12345678901234567893,2024-01-04,1.875,\"NA\",3");
    assertThat(run.err())
        .contains(
            "Kept 3 of 4 rows",
            "1 in day with 2024-01-03, 1 in price with 1.875.",
            "apostrophe in front in the CSV: note 1");
    assertThat(Run.of("prepare", file(AWKWARD), "--except", "day,price,y").out().lines())
        .hasSize(5);
  }

  @Test
  void prepareWritesNumbersThatReadBackWithoutOptions() throws IOException {
    Run run = Run.of("prepare", file("a;b\n1.234;0,5\n12.000,5;7\n"), "--decimal", ",");
    assertThat(run.out().lines()).containsExactly("a,b", "1234,0.5", "12000.5,7");
    assertThat(run.err()).contains("now plain numbers");
  }

  @Test
  void writesOneRowOfScoresForEachRow() throws IOException {
    Path scores = folder.resolve("scores.csv");
    Run run =
        Run.of(
            "pca",
            file(AWKWARD),
            "--columns",
            "price,y",
            "--components",
            1,
            "--keep",
            "zip",
            "-o",
            scores);
    assertThat(run.out()).contains("on 2 complete rows", "100.0%");
    assertThat(Files.readString(scores).replaceAll("0\\.9{12}\\d*|1\\.0{12}\\d*", "1").lines())
        .containsExactly("zip,PC1", "00501,-1", "02134,1", "10001,", "94110,");
  }

  @Test
  void vifFlagsAndPointsToTheCures() {
    assertThat(Run.of("vif", BOSTON, "medv ~ .").out().replaceAll(" +", " "))
        .contains("tax 9.00 above 5", "--prune", "pcr", "ridge");
    assertThat(Run.of("vif", BOSTON, "medv ~ .", "--prune", "--json").json().get("pruned"))
        .map(JsonNode::asText)
        .containsExactly("tax");
    assertThat(Run.of("vif", BOSTON, "medv ~ .", "--prune", 10).out())
        .contains("Nothing was pruned");
  }

  @Test
  void aSavedSelectionNeedsOnlyTheColumnsChosen() throws IOException {
    Path model = folder.resolve("model.json");
    Path fresh = file("Temp,Wind\n80,10\n,10\n");
    for (String method : List.of("forward", "backward", "both", "exhaustive")) {
      JsonNode found =
          Run.of(
                  "select",
                  Run.example("airquality"),
                  "Solar.R ~ Temp + Wind + poly(Day, 2)",
                  "--method",
                  method,
                  "--criterion",
                  "bic",
                  "--missing",
                  "mean",
                  "--trim",
                  "Day",
                  "--weights",
                  "Month",
                  "--keep",
                  "Temp,Wind",
                  "--standardize",
                  "--save",
                  model,
                  "--json")
              .json();
      assertThat(found.get("selected")).map(JsonNode::asText).containsExactly("Temp", "Wind");
      List<String> fits =
          Run.of("predict", model, fresh)
              .out()
              .lines()
              .skip(1)
              .map(line -> line.split(",", -1)[0])
              .toList();
      Run.of(
          "fit",
          Run.example("airquality"),
          "Solar.R ~ Temp + Wind",
          "--missing",
          "mean",
          "--trim",
          "Day",
          "--weights",
          "Month",
          "--save",
          model);
      List<String> direct =
          Run.of("predict", model, fresh)
              .out()
              .lines()
              .skip(1)
              .map(line -> line.split(",", -1)[0])
              .toList();
      assertThat(fits)
          .hasSize(2)
          .zipSatisfy(
              direct,
              (a, b) ->
                  assertThat(Double.parseDouble(a)).isCloseTo(Double.parseDouble(b), within(1e-9)));
    }
  }

  @Test
  void printsEachStepAndThenTheFit() {
    assertThat(
            Run.of("select", BOSTON, "medv ~ .", "--method", "backward")
                .out()
                .replaceAll(" +", " "))
        .containsSubsequence("1 - indus 1", "2 - age 1", "Coefficients:", "optimistic");
    assertThat(
            Run.of("select", Run.example("hitters"), "Salary ~ .", "--method", "exhaustive").out())
        .contains("*  AtBat + Hits + Walks + CRBI + Division + PutOuts\n");
  }

  @Test
  void refusesCallsThatMakeNoSense() {
    refused(
        "which p-values cannot",
        "select",
        BOSTON,
        "medv ~ .",
        "--method",
        "exhaustive",
        "--criterion",
        "p");
    refused(
        "--alpha goes with", "select", BOSTON, "medv ~ .", "--criterion", "aic", "--alpha", 0.1);
    refused("between 0 and 1", "select", BOSTON, "medv ~ .", "--alpha", 5);
    refused("no VIF is below 1", "vif", BOSTON, "medv ~ .", "--prune", 0.5);
    refused("between 1 and 13", "pca", BOSTON, "--components", 14);
    refused("does not hold numbers", "cor", Run.example("credit"), "--columns", "Age,Region");
    refused("did you mean 'lstat'?", "describe", BOSTON, "--except", "lstta");
    refused("Ozone", "prepare", Run.example("airquality"), "--missing", "fail");
  }

  private static void refused(String message, Object... args) {
    Run run = Run.of(args);
    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
  }
}
