<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>aggregate-against-a-release</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>released-speech</artifactId>
  <packaging>pom</packaging>

  <properties>
    <opcompat.models>${exports}/spotter.pt2</opcompat.models>
  </properties>
</project>
