<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>aggregate-of-a-reactor</artifactId>
    <version>1</version>
  </parent>
  <artifactId>speech</artifactId>
  <packaging>pom</packaging>

  <properties>
    <opcompat.baseline>previous</opcompat.baseline>
    <maven.site.skip>true</maven.site.skip>
  </properties>
</project>
