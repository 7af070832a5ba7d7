/**
 * From terms and data to model columns. A {@link dev.linfit.design.Plan} settles which columns and
 * rows are used; learning on those rows gives a {@link dev.linfit.design.Design}, which encodes
 * rows the same way in training and in prediction.
 */
@NullMarked
package dev.linfit.design;

import org.jspecify.annotations.NullMarked;
