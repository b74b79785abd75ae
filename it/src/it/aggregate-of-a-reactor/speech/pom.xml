<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>speech</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <opcompat.baseline>previous</opcompat.baseline>
    <maven.site.skip>true</maven.site.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-site-plugin</artifactId>
        <version>3.22.0</version>
      </plugin>
    </plugins>
  </build>
</project>
