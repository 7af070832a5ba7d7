<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.linfit</groupId>
    <artifactId>linfit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>linfit-cli</artifactId>
  <name>linfit-cli</name>
  <description>The command line: options in, one library call, result out.</description>

  <properties>
    <module.name>dev.linfit.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.linfit</groupId>
      <artifactId>linfit-io</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.linfit</groupId>
      <artifactId>linfit-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.1</version>
    </dependency>
    <!-- Without a binding, the Parquet library's logging prints a warning. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.33</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.linfit.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
            </manifest>
            <manifestEntries>
              <!-- Lets the Vector API's module load late, and without the JVM's warning. -->
              <Add-Exports>java.base/jdk.internal.module</Add-Exports>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>linfit</finalName>
              <descriptors>
                <descriptor>src/assembly/folder.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
