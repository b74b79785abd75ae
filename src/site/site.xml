<?xml version="1.0" encoding="UTF-8"?>
<site xmlns="http://maven.apache.org/SITE/2.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
      xsi:schemaLocation="http://maven.apache.org/SITE/2.0.0 https://maven.apache.org/xsd/site-2.0.0.xsd" name="opcompat">
  <skin>
    <groupId>org.apache.maven.skins</groupId>
    <artifactId>maven-fluido-skin</artifactId>
    <version>2.1.0</version>
  </skin>
  <publishDate position="none"/>
  <body>
    <!-- The pages link to headings as GitHub names them, and the site plugin names them otherwise. -->
    <head>
      <![CDATA[<script>
        addEventListener("DOMContentLoaded", () => {
          for (const heading of document.querySelectorAll("section > h2, section > h3")) {
            heading.id = heading.textContent.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
          }
          document.getElementById(location.hash.slice(1))?.scrollIntoView();
        });
      </script>]]>
    </head>
    <menu name="Start">
      <item name="Overview" href="index.html"/>
      <item name="Getting started" href="getting-started.html"/>
      <item name="Python" href="python.html"/>
      <item name="Commands" href="commands.html"/>
      <item name="Maven plugin" href="maven-plugin.html"/>
      <item name="Reading a report" href="reading-a-report.html"/>
      <item name="The examples' report" href="example/index.html"/>
    </menu>
    <menu name="Choose a backend">
      <item name="Backends and verdicts" href="backends.html"/>
      <item name="ONNX and ONNX Runtime" href="onnx.html"/>
      <item name="ExecuTorch" href="executorch.html"/>
      <item name="LiteRT" href="litert.html"/>
      <item name="Core ML" href="coreml.html"/>
      <item name="OpenVINO" href="openvino.html"/>
      <item name="Operator-set coverage" href="coverage.html"/>
    </menu>
    <menu name="Make a model run">
      <item name="Fixing a blocked model" href="fixes.html"/>
      <item name="Dry run" href="dry-run.html"/>
      <item name="Custom profiles" href="custom-profiles.html"/>
    </menu>
    <menu name="Keep it running">
      <item name="Pull requests" href="pull-requests.html"/>
      <item name="CI recipes" href="ci.html"/>
    </menu>
    <menu name="Share the results">
      <item name="Publishing a site" href="publishing.html"/>
      <item name="Templates" href="templates.html"/>
    </menu>
    <menu name="Build a runtime">
      <item name="Selective build" href="selective-build.html"/>
      <item name="Backend stubs" href="backend-stubs.html"/>
    </menu>
    <menu name="Look up">
      <item name="Command reference" href="command-reference.html"/>
      <item name="Goal reference" href="goal-reference.html"/>
      <item name="File formats" href="file-formats.html"/>
      <item name="Performance" href="performance.html"/>
      <item name="Compatibility" href="compatibility.html"/>
    </menu>
    <menu name="Work on opcompat">
      <item name="Contributing" href="contributing.html"/>
      <item name="Architecture" href="architecture.html"/>
      <item name="Recording profiles" href="recording-profiles.html"/>
      <item name="Credits" href="credits.html"/>
    </menu>
    <menu ref="reports" inherit="bottom"/>
  </body>
</site>
