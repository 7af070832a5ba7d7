/** The command line. Each command turns options into one library call and prints its result. */
@NullMarked
package dev.linfit.cli;

import org.jspecify.annotations.NullMarked;
