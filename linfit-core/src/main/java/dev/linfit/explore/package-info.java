/**
 * A look at a table before a model is trusted: summaries of columns, correlations, principal
 * components, variance inflation, and the cleaning options applied to the table itself.
 */
@NullMarked
package dev.linfit.explore;

import org.jspecify.annotations.NullMarked;
