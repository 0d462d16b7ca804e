<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mpirecords</groupId>
    <artifactId>mpi-records-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mpi-records-junit</artifactId>
  <description>Runs JUnit 5 test methods on real MPI ranks.</description>

  <properties>
    <!-- Only the ranks use these packages, and they run on the class path. -->
    <internal.export>--add-exports=dev.mpirecords/dev.mpirecords.internal.request=dev.mpirecords.junit</internal.export>
    <hang.export>--add-exports=dev.mpirecords/dev.mpirecords.internal.hang=dev.mpirecords.junit</hang.export>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mpirecords</groupId>
      <artifactId>mpi-records-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>${internal.export}</arg>
            <arg>${hang.export}</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>${internal.export} ${hang.export}</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
