<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>generate-sources</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.opcompat</groupId>
        <artifactId>opcompat-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <goals>
              <goal>oplist</goal>
              <goal>stubs</goal>
            </goals>
            <configuration>
              <modelLists>
                <modelList>src/models/models.txt</modelList>
              </modelLists>
              <summary>true</summary>
              <sourceYaml>src/backend/backend.yaml</sourceYaml>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
