<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelcannectors</groupId>
    <artifactId>camel-cannectors</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-cannectors-examples</artifactId>
  <packaging>pom</packaging>

  <description>Builds every application and starts it. None inherits from this project, so each can be copied.</description>

  <modules>
    <module>component-only</module>
    <module>camel-main</module>
    <module>jbang</module>
    <module>spring-boot-3</module>
    <module>spring-boot-4</module>
    <module>quarkus</module>
    <module>tests</module>
  </modules>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <java>
                <includes>
                  <include>*/src/*/java/**/*.java</include>
                </includes>
              </java>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <configuration>
              <sourceDirectories>${project.basedir}</sourceDirectories>
              <includes>*/src/*/java/**/*.java</includes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
