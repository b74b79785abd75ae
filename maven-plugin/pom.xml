<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opcompat</groupId>
    <artifactId>opcompat-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opcompat-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <description>Reports on the exported PyTorch programs of a Maven project.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>dev.opcompat</groupId>
      <artifactId>analyzer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.opcompat</groupId>
      <artifactId>site-templates</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.opcompat</groupId>
      <artifactId>codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.reporting</groupId>
      <artifactId>maven-reporting-api</artifactId>
      <version>4.0.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <configuration>
          <goalPrefix>opcompat</goalPrefix>
          <helpPackageName>dev.opcompat.maven</helpPackageName>
          <mojoDependencies>
            <mojoDependency>dev.opcompat:opcompat-maven-plugin</mojoDependency>
          </mojoDependencies>
        </configuration>
        <executions>
          <execution>
            <id>help-goal</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would bundle the libraries into a jar that has them already. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- Maven reads some fifty POMs on every run to resolve the libraries, so the plugin holds them instead. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <excludes>
                  <!-- The site plugin must be able to put its own in their place. -->
                  <exclude>org.apache.maven.*</exclude>
                </excludes>
              </artifactSet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
