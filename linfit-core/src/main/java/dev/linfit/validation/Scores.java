package dev.linfit.validation;

import dev.linfit.model.LeaveOneOut;
import dev.linfit.model.Spread;
import java.util.ArrayList;
import java.util.List;

/** The scores of some candidates, gathered over folds and repeats. */
final class Scores {
  /** Errors are kept times the square of this, so that their own squares stay in range. */
  private final double scale;

  private final Spread[] pooled;
  private final Spread[] byFold;
  private final Spread[] training;
  private final Spread response = new Spread();
  private final Spread trainingRows = new Spread();
  private long scoredInRepeat;
  private long fewestScored = Long.MAX_VALUE;

  Scores(int candidates, double responseScale) {
    scale = responseScale;
    pooled = Spread.array(candidates);
    byFold = Spread.array(candidates);
    training = Spread.array(candidates);
  }

  void add(Score score) {
    trainingRows.add((double) score.trained().rows());
    for (int c = 0; c < pooled.length; c++) {
      training[c].add(score.trained().errors()[c] * scale * scale);
      if (score.scored() > 0) {
        double error = score.errors()[c] * scale * scale;
        pooled[c].merge(Spread.of(score.response().weight(), error, 0));
        byFold[c].add(error);
      }
    }
    response.merge(score.response());
    scoredInRepeat += score.scored();
  }

  /** Adds rows that are each a fold. */
  void add(LeaveOneOut.Totals totals, long rows) {
    for (int c = 0; c < pooled.length; c++) {
      pooled[c].merge(totals.weighted()[c]);
      byFold[c].merge(totals.plain()[c]);
    }
    response.merge(totals.response());
    scoredInRepeat += rows - totals.setAside().size();
  }

  void endRepeat() {
    fewestScored = Math.min(fewestScored, scoredInRepeat);
    scoredInRepeat = 0;
  }

  /** The rows scored in the repeat that scored fewest. */
  long rowsScored() {
    return fewestScored;
  }

  double meanTrainingRows() {
    return trainingRows.mean();
  }

  double meanTrainingError(int candidate) {
    return training[candidate].mean() / scale / scale;
  }

  double responseVariance() {
    return response.variance();
  }

  /**
   * The errors of each candidate.
   *
   * @param disjoint how many test sets fit into the rows. Further ones use the same rows again, and
   *     so do not shrink the standard error
   */
  List<Errors> errors(double disjoint) {
    List<Errors> errors = new ArrayList<>();
    for (int c = 0; c < pooled.length; c++) {
      double mse = pooled[c].mean() / scale / scale;
      double reuse = Math.sqrt(Math.max(1, byFold[c].weight() / disjoint));
      errors.add(
          new Errors(
              mse,
              byFold[c].mean() / scale / scale,
              byFold[c].standardError() * reuse / scale / scale,
              responseVariance() > 0 ? 1 - mse / responseVariance() : Double.NaN));
    }
    return errors;
  }
}
