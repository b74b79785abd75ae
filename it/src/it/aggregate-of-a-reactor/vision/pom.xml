<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>aggregate-of-a-reactor</artifactId>
    <version>1</version>
  </parent>
  <artifactId>vision</artifactId>
  <packaging>pom</packaging>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>dev.opcompat</groupId>
          <artifactId>opcompat-maven-plugin</artifactId>
          <configuration>
            <models>
              <model>exports</model>
            </models>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
