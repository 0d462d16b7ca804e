<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mpirecords</groupId>
    <artifactId>mpi-records-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mpi-records-runtime</artifactId>
  <description>Commits generated datatypes and communicates through the machine's own MPI.</description>

  <dependencies>
    <dependency>
      <groupId>dev.mpirecords</groupId>
      <artifactId>mpi-records-annotations</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Joining strings through invokedynamic would generate classes at start-up. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- Left alone, the plugin also documents what is exported only to our other modules. -->
          <sourceFileIncludes>
            <include>module-info.java</include>
            <include>dev/mpirecords/*.java</include>
            <include>dev/mpirecords/datatype/*.java</include>
            <include>dev/mpirecords/error/*.java</include>
            <include>dev/mpirecords/type/*.java</include>
            <include>dev/mpirecords/type/spi/*.java</include>
          </sourceFileIncludes>
          <!-- Only generated code calls the SPI, so its comments need no tag for each parameter. -->
          <additionalOptions>-Xdoclint/package:-dev.mpirecords.type.spi</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
