/**
 * R's formula language. Text becomes a {@link dev.linfit.formula.Formula}, which is syntax with
 * source positions, and that becomes {@link dev.linfit.formula.Terms} once the columns are known.
 */
@NullMarked
package dev.linfit.formula;

import org.jspecify.annotations.NullMarked;
