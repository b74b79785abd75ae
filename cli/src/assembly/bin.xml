<?xml version="1.0" encoding="UTF-8"?>
<!-- The distribution archive. Modes are given so that the builder's umask does not show in it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bin</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/main/dist/bin/opcompat</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>src/main/dist/bin/opcompat.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>windows</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/opcompat.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/opcompat.bash</source>
      <outputDirectory>completion</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../config/THIRD-PARTY.txt</source>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/*LICENSE*</include>
          <include>META-INF/*NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
