package dev.linfit.shrinkage;

import dev.linfit.linalg.SymmetricEigen;
import dev.linfit.model.Solution;
import java.util.Arrays;

/** A standardised regression along its principal components, where ridge and PCR are diagonal. */
final class Spectrum {
  /** An eigenvalue below this share of the largest is rounding noise. */
  private static final double NOISE = 1e-15;

  /** Rounding mixes a component below this share of the largest with those of no variance. */
  private static final double DISTINCT = 1e-6;

  private final Standardized problem;
  private final SymmetricEigen eigen;

  /** The covariance of the response with each component. */
  private final double[] covariances;

  /** How many components have a variance that can be divided by. */
  private final int resolved;

  Spectrum(Standardized problem) {
    this.problem = problem;
    eigen =
        LowRank.eigen(problem.matrix, problem.rank())
            .orElseGet(() -> SymmetricEigen.of(problem.matrix));
    covariances = new double[eigen.values().length];
    Arrays.setAll(
        covariances, k -> Vectors.dot(eigen.vectors()[k], problem.target, problem.size()));
    resolved = above(NOISE);
  }

  private int above(double share) {
    int count = 0;
    while (count < problem.rank() && eigen.values()[count] > share * eigen.values()[0]) {
      count++;
    }
    return count;
  }

  /** The regression on the first components, or on all if there are fewer. */
  Solution onComponents(int count) {
    return count >= problem.size() && problem.hasFullRank()
        ? problem.unshrunk()
        : solve(Math.min(count, resolved), 0);
  }

  /** The ridge regression, in which a component too faint to resolve still has its small part. */
  Solution ridge(double lambda) {
    if (lambda == 0) {
      return onComponents(problem.size());
    }
    boolean faint = above(DISTINCT) < problem.rank() && lambda > NOISE * eigen.values()[0];
    return solve(faint ? covariances.length : resolved, lambda);
  }

  private Solution solve(int components, double lambda) {
    double[] betas = new double[problem.size()];
    for (int k = 0; k < components; k++) {
      double weight = covariances[k] / (Math.max(0, eigen.values()[k]) + lambda);
      Vectors.addMultiple(betas, weight, eigen.vectors()[k], betas.length);
    }
    return problem.solution(betas);
  }

  /** The share of the columns' variance that the first components hold. */
  double varianceShare(int components) {
    double sum = 0;
    for (int k = 0; k < components; k++) {
      sum += eigen.values()[k];
    }
    return Math.min(1, sum / problem.size());
  }
}
