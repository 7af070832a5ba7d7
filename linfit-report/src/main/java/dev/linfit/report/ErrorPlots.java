package dev.linfit.report;

import dev.linfit.report.chart.ErrorChart;
import dev.linfit.report.chart.Estimates;
import dev.linfit.report.chart.Heading;
import dev.linfit.shrinkage.Shrinkage;
import dev.linfit.text.Numbers;
import dev.linfit.validation.CrossValidation;
import dev.linfit.validation.LearningCurve;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The plots of validation error beside training error. */
final class ErrorPlots {
  private ErrorPlots() {}

  static Plot cv(CrossValidation result) {
    List<CrossValidation.Model> models = result.models();
    List<String> formulas = models.stream().map(CrossValidation.Model::formula).toList();
    double[] standardErrors = Words.each(models, CrossValidation.Model::se);
    ErrorChart.Errors errors =
        errors(
            Words.each(models, CrossValidation.Model::mse),
            standardErrors,
            Words.each(models, CrossValidation.Model::trainMse));
    ErrorChart.Choice choice = choice(result.bestIndex(), result.oneSeIndex(), standardErrors);
    String note =
        Words.capitalized(result.scheme().toString())
            + " on "
            + Numbers.count(result.n(), "row")
            + (result.selection() == null
                ? "."
                : ", with " + result.selection() + " in each training fold.");
    Matcher degree =
        Pattern.compile("(?<=poly\\(.{1,200}, ?|\\^)\\d{1,4}").matcher(formulas.get(0));
    while (formulas.size() > 1 && degree.find()) {
      String before = formulas.get(0).substring(0, degree.start());
      String after = formulas.get(0).substring(degree.end());
      double[] degrees = new double[formulas.size()];
      boolean sweep = true;
      for (int m = 0; m < degrees.length; m++) {
        int value = Integer.parseInt(degree.group()) + m;
        degrees[m] = value;
        sweep &= formulas.get(m).equals(before + value + after);
      }
      if (sweep) {
        Heading heading =
            new Heading(
                "Error by degree", Words.shortened(before + "degree" + after) + ". " + note);
        return ErrorChart.byDegree(heading, "Degree", degrees, errors, choice);
      }
    }
    return ErrorChart.byModel(new Heading("Error by model", note), formulas, errors, choice);
  }

  static Plot cv(Shrinkage result) {
    List<Shrinkage.Step> path = result.path();
    double[] standardErrors = Words.each(path, Shrinkage.Step::se);
    ErrorChart.Errors errors =
        errors(
            Words.each(path, Shrinkage.Step::mse),
            standardErrors,
            Words.each(path, Shrinkage.Step::trainMse));
    ErrorChart.Choice choice = choice(result.bestIndex(), result.oneSeIndex(), standardErrors);
    Heading heading =
        new Heading(
            "Error of " + result.method(),
            Words.model(result.formula(), result.n())
                + (result.scheme() == null ? "" : " By " + result.scheme() + "."));
    return result.components() == null
        ? ErrorChart.byPenalty(heading, Words.each(path, Shrinkage.Step::lambda), errors, choice)
        : ErrorChart.byDegree(
            heading,
            "Components",
            Words.each(path, step -> Objects.requireNonNull(step.components())),
            errors,
            choice);
  }

  static Plot learning(LearningCurve curve) {
    List<LearningCurve.Point> points = curve.points();
    return ErrorChart.learning(
        new Heading(
            "Learning curve",
            Words.model(curve.formula(), curve.n()) + " By " + curve.scheme() + "."),
        Words.each(points, LearningCurve.Point::trainRows),
        errors(
            Words.each(points, LearningCurve.Point::mse),
            Words.each(points, LearningCurve.Point::se),
            Words.each(points, LearningCurve.Point::trainMse)));
  }

  private static ErrorChart.Errors errors(
      double[] validation, double[] standardErrors, double[] training) {
    return new ErrorChart.Errors(
        "Mean squared error",
        Estimates.withErrors("Validation", validation, standardErrors),
        Estimates.of("Training", training));
  }

  /** A lone model is no choice, and the one-standard-error rule needs a standard error. */
  private static ErrorChart.Choice choice(int best, int simplest, double[] standardErrors) {
    return best < 0 || standardErrors.length == 1
        ? new ErrorChart.Choice(-1, -1)
        : new ErrorChart.Choice(best, Double.isNaN(standardErrors[best]) ? -1 : simplest);
  }
}
