package io.github.camelcannectors.loader;

import io.github.camelcannectors.component.CamelFiles;
import io.github.camelcannectors.config.Reading;
import io.github.camelcannectors.pipeline.Pipeline;
import io.github.camelcannectors.pipeline.PipelineRoutes;
import io.github.camelcannectors.pipeline.RunSettings;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dsl.support.RouteBuilderLoaderSupport;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.annotations.RoutesLoader;

/** Loads {@code *.cannectors.yaml} and {@code *.cannectors.yml}. */
@RoutesLoader(CannectorsRoutesBuilderLoader.EXTENSION)
public class CannectorsRoutesBuilderLoader extends RouteBuilderLoaderSupport {
    public static final String EXTENSION = "cannectors.yaml";

    public CannectorsRoutesBuilderLoader() {
        super(EXTENSION);
    }

    /** Camel takes a file's extension from its first dot, so {@code orders.v2.cannectors.yaml} has a longer one. */
    @Override
    public boolean isSupportedExtension(String extension) {
        return ("." + extension).endsWith("." + EXTENSION) || ("." + extension).endsWith(".cannectors.yml");
    }

    @Override
    protected RouteBuilder doLoadRouteBuilder(Resource resource) {
        Reading reading = CamelFiles.reading(getCamelContext(), resource);
        Pipeline pipeline = Pipeline.read(reading);
        CamelFiles.logWarnings(reading);
        return new PipelineRoutes(getCamelContext(), pipeline, RunSettings.TRIGGERED);
    }
}
