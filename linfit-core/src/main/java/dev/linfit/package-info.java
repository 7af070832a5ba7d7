/** Linear regression for the JVM. {@link dev.linfit.Linfit} is the way in. */
@NullMarked
package dev.linfit;

import org.jspecify.annotations.NullMarked;
