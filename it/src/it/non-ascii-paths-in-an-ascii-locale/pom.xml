<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>non-ascii-paths-in-an-ascii-locale</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <backends>
            <backend>arka uç.yaml</backend>
          </backends>
          <baseline>src/größe ölçüsü</baseline>
          <failOn>INFO</failOn>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
