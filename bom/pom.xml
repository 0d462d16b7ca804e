<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this would also impose the parent's version of JUnit. -->
  <groupId>dev.mpirecords</groupId>
  <artifactId>mpi-records-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Keeps all mpi-records artifacts at one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.mpirecords</groupId>
        <artifactId>mpi-records-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mpirecords</groupId>
        <artifactId>mpi-records-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mpirecords</groupId>
        <artifactId>mpi-records-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mpirecords</groupId>
        <artifactId>mpi-records-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mpirecords</groupId>
        <artifactId>mpi-records-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
