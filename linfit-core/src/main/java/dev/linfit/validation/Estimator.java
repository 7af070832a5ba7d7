package dev.linfit.validation;

import dev.linfit.model.Solution;
import java.util.List;

/**
 * A way to fit that is validated. It sees the moments of a training fold and nothing else, and is
 * called from several threads at once.
 */
public interface Estimator {
  /**
   * Fits one or more candidates, the same number for every fold.
   *
   * @param formula the position of the formula in the plan
   * @param leastSquares the accurate least-squares fit of all its columns, which holds the moments
   */
  List<Solution> fit(int formula, Solution leastSquares);
}
