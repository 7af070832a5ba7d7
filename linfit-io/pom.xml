<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.linfit</groupId>
    <artifactId>linfit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>linfit-io</artifactId>
  <name>linfit-io</name>
  <description>Table readers and writers, JSON and the model file.</description>

  <properties>
    <module.name>dev.linfit.io</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.linfit</groupId>
      <artifactId>linfit-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel-reader</artifactId>
      <version>0.19.0</version>
    </dependency>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
      <version>2.0.1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.21.4</version>
    </dependency>
  </dependencies>
</project>
