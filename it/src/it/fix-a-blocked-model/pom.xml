<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>fix-a-blocked-model</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <opcompat.backends>onnxruntime</opcompat.backends>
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
