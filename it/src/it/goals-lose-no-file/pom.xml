<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>goals-lose-no-file</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <opcompat.backends>onnx</opcompat.backends>
    <opcompat.outputDirectory>docs</opcompat.outputDirectory>
    <!-- The snapshots lie beside the models. -->
    <opcompat.models>models</opcompat.models>
    <opcompat.baseline>models</opcompat.baseline>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
      </plugin>
    </plugins>
  </build>
</project>
