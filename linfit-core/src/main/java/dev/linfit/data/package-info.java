/**
 * Sources of rows and the passes that run over them. Analyses know only {@link
 * dev.linfit.data.Data}; {@link dev.linfit.data.Table} is the source that lives in memory.
 */
@NullMarked
package dev.linfit.data;

import org.jspecify.annotations.NullMarked;
