package dev.linfit.spark;

import org.apache.spark.sql.SparkSession;

/** Sessions that no other machine can reach. */
final class Loopback {
  private Loopback() {}

  static SparkSession.Builder session(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", "target/warehouse");
  }
}
