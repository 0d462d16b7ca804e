<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mpirecords</groupId>
    <artifactId>mpi-records-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mpi-records-samples</artifactId>
  <description>Programs that the manual quotes and the tests run.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mpirecords</groupId>
      <artifactId>mpi-records-runtime</artifactId>
    </dependency>
    <dependency>
      <!-- Makes the reactor build the processor first. -->
      <groupId>dev.mpirecords</groupId>
      <artifactId>mpi-records-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.mpirecords</groupId>
      <artifactId>mpi-records-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.mpirecords</groupId>
              <artifactId>mpi-records-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
