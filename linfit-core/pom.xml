<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.linfit</groupId>
    <artifactId>linfit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>linfit-core</artifactId>
  <name>linfit-core</name>
  <description>The statistics: formulas, least squares, inference, selection and validation.</description>

  <properties>
    <module.name>dev.linfit.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <version>1.3</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
