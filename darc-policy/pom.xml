<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.darc</groupId>
    <artifactId>darc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>darc-policy</artifactId>
  <name>DARC policy files</name>
  <description>Policy and scenario files, with CEL conditions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.darc</groupId>
      <artifactId>darc-core</artifactId>
    </dependency>
  </dependencies>
</project>
