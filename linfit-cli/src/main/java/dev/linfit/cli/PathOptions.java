package dev.linfit.cli;

import dev.linfit.data.Data;
import dev.linfit.data.InputException;
import dev.linfit.design.Options;
import dev.linfit.shrinkage.Shrinkage;
import dev.linfit.shrinkage.ShrinkageOptions;
import dev.linfit.shrinkage.Shrinker;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the plots that follow a whole path of shrinkage. */
final class PathOptions {
  @Option(
      names = "--l1-ratio",
      order = 2,
      paramLabel = "A",
      description = "The share of lasso's penalty on absolute values (default: 1).")
  @Nullable Double l1Ratio;

  @Mixin FoldOptions folds = new FoldOptions();

  void check(Shrinker.@Nullable Method method) {
    if (l1Ratio != null && method != Shrinker.Method.LASSO) {
      throw new InputException("--l1-ratio goes with --method lasso; add that, or leave it out");
    }
  }

  Shrinkage shrink(Shrinker.Method method, String formula, Data data, Options options) {
    check(method);
    ShrinkageOptions shrinkage = ShrinkageOptions.defaults().withFolds(folds.folds());
    return Shrinker.run(
        method,
        formula,
        data,
        options,
        l1Ratio == null ? shrinkage : shrinkage.withL1Ratio(l1Ratio));
  }
}
