package io.github.camelcannectors.component;

import io.github.camelcannectors.config.Reading;
import io.github.camelcannectors.config.SourceFile;
import io.github.camelcannectors.config.Variables;
import io.github.camelcannectors.error.CannectorsException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads pipeline files that a Camel host provides, with the host's properties as their variables. */
public final class CamelFiles {
    private static final Logger LOG = LoggerFactory.getLogger(CamelFiles.class);
    private static final String FILE_SCHEME = "file:";

    private CamelFiles() {}

    static Resource resolve(CamelContext camel, String uri) {
        Resource resource = ResourceHelper.resolveResource(camel, uri);
        if (resource == null || !resource.exists()) {
            String hint =
                    ResourceHelper.hasScheme(uri) ? "" : " on the class path; write file:" + uri + " for one on disk";
            throw new CannectorsException("cannot read " + uri + ": no such file" + hint);
        }
        return resource;
    }

    /** A reading in which the files that the resource names are also found beside it. */
    public static Reading reading(CamelContext camel, Resource resource) {
        String location = resource.getLocation();
        String folder = location.substring(0, Math.max(location.lastIndexOf('/'), location.indexOf(':')) + 1);
        return Reading.of(read(resource).parse(), variables(camel)).neighbours(path -> {
            Resource neighbour = ResourceHelper.resolveResource(camel, folder + path);
            return neighbour != null && neighbour.exists() ? read(neighbour) : null;
        });
    }

    private static SourceFile read(Resource resource) {
        String location = resource.getLocation();
        Path directory = location.startsWith(FILE_SCHEME)
                ? new File(location.substring(FILE_SCHEME.length()))
                        .toPath()
                        .toAbsolutePath()
                        .getParent()
                : null;
        try (InputStream bytes = resource.getInputStream()) {
            return SourceFile.read(location, bytes, directory);
        } catch (IOException e) {
            throw CannectorsException.io("cannot read " + location, e);
        }
    }

    /** Camel's properties component looks at the environment and the system properties too. */
    public static Variables variables(CamelContext camel) {
        return name -> {
            boolean property = name.startsWith(Variables.PROPERTY_PREFIX);
            // A value from the environment is taken as it is; Camel would resolve any {{ }} in it.
            String value = property ? null : System.getenv(name);
            String key = property ? name.substring(Variables.PROPERTY_PREFIX.length()) : name;
            return value != null
                    ? value
                    : camel.getPropertiesComponent().resolveProperty(key).orElse(null);
        };
    }

    public static void logWarnings(Reading reading) {
        reading.warnings().forEach(warning -> LOG.warn(warning.summary()));
    }
}
