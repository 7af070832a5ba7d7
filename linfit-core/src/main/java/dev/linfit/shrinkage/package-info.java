/**
 * Ridge, lasso, elastic net and principal components regression. All work on the correlations of
 * the model columns, so a whole path costs no pass over the rows beyond the one for the folds.
 */
@NullMarked
package dev.linfit.shrinkage;

import org.jspecify.annotations.NullMarked;
