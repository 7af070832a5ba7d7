/**
 * linfit on Spark. {@link dev.linfit.spark.SparkData} makes a Dataset a source for every analysis,
 * {@link dev.linfit.spark.LinfitRegression} is a stage for ML pipelines, and {@link
 * dev.linfit.spark.SparkMain} runs the commands under spark-submit. No statistics live here.
 */
@NullMarked
package dev.linfit.spark;

import org.jspecify.annotations.NullMarked;
