/**
 * Least squares from moments. One pass sums the cross-products of a design's working columns into
 * {@link dev.linfit.model.Moments}; solving those gives a {@link dev.linfit.model.LinearModel},
 * which predicts and holds no rows.
 */
@NullMarked
package dev.linfit.model;

import org.jspecify.annotations.NullMarked;
