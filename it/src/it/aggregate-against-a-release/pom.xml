<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>aggregate-against-a-release</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>

  <modules>
    <module>speech</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <backends>onnx</backends>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>snapshot</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
