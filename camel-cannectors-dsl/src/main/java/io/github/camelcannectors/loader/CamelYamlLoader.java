package io.github.camelcannectors.loader;

import io.github.camelcannectors.component.InlineFilters;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.spi.Resource;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Camel's YAML DSL with the {@code cannectors} step. Camel 4.17 has no other way to add a step, where 4.22 finds it. */
final class CamelYamlLoader extends YamlRoutesBuilderLoader {
    @Override
    protected YamlDeserializationContext newYamlDeserializationContext(LoadSettings settings, Resource resource) {
        YamlDeserializationContext yaml = super.newYamlDeserializationContext(settings, resource);
        yaml.addResolvers(new InlineFilters());
        return yaml;
    }
}
