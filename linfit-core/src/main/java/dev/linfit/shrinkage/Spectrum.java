package dev.linfit.shrinkage;

import dev.linfit.linalg.SymmetricEigen;
import dev.linfit.model.Solution;

/** A standardised regression along its principal components, where ridge and PCR are diagonal. */
final class Spectrum {
  /** An eigenvalue below this share of the largest is rounding noise. */
  private static final double NOISE = 1e-15;

  private final Standardized problem;
  private final SymmetricEigen eigen;

  /** The covariance of the response with each component that has a variance. */
  private final double[] covariances;

  Spectrum(Standardized problem) {
    this.problem = problem;
    eigen = SymmetricEigen.of(problem.matrix);
    int count = 0;
    while (count < problem.rank() && eigen.values()[count] > NOISE * eigen.values()[0]) {
      count++;
    }
    covariances = new double[count];
    for (int k = 0; k < count; k++) {
      covariances[k] = ActiveFactor.dot(eigen.vectors()[k], problem.target, problem.size());
    }
  }

  /** The regression on the first components, or all if there are fewer, with a ridge penalty. */
  Solution solve(int components, double lambda) {
    if (lambda == 0 && components >= problem.size() && problem.hasFullRank()) {
      return problem.unshrunk();
    }
    double[] betas = new double[problem.size()];
    for (int k = 0; k < Math.min(components, covariances.length); k++) {
      double weight = covariances[k] / (eigen.values()[k] + lambda);
      double[] vector = eigen.vectors()[k];
      for (int j = 0; j < betas.length; j++) {
        betas[j] += weight * vector[j];
      }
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
