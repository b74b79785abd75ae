<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>aggregate-of-a-reactor</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>speech</module>
    <module>vision</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <title>Acme models</title>
          <backends>onnx,tensorrt</backends>
          <sourceUrl>https://example.org/acme/{path}#L{line}</sourceUrl>
          <!-- The site plugin gives the Markdown twins its skin. -->
          <outputDirectory>target/generated-site/markdown/models</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-site-plugin</artifactId>
        <version>3.22.0</version>
      </plugin>
    </plugins>
  </build>

  <reporting>
    <excludeDefaults>true</excludeDefaults>
    <plugins>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
      </plugin>
    </plugins>
  </reporting>
</project>
