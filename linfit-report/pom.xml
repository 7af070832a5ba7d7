<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.linfit</groupId>
    <artifactId>linfit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>linfit-report</artifactId>
  <name>linfit-report</name>
  <description>Plots and the HTML report.</description>

  <properties>
    <module.name>dev.linfit.report</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.linfit</groupId>
      <artifactId>linfit-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.weisj</groupId>
      <artifactId>jsvg</artifactId>
      <version>2.2.0</version>
    </dependency>
  </dependencies>
</project>
