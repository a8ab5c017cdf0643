package io.github.camelcannectors.cli;

import io.github.camelcannectors.config.ModuleShape;
import io.github.camelcannectors.filter.Filters;
import io.github.camelcannectors.input.Input;
import io.github.camelcannectors.output.Output;
import io.github.camelcannectors.pipeline.Destination;
import io.github.camelcannectors.pipeline.Pipeline;
import io.github.camelcannectors.value.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Prints the JSON Schema of a pipeline file, with every module type on the class path. */
final class SchemaCommand implements Command {
    @Override
    public void declare(CommandSpec spec) {
        spec.name("schema").usageMessage().description("Prints the JSON Schema of a pipeline file, for editors.");
    }

    @Override
    public int execute(Invocation invocation) {
        invocation.terminal().printResult(Json.indented(schema()));
        return ExitCode.SUCCESS;
    }

    static Map<String, @Nullable Object> schema() {
        Map<String, @Nullable Object> definitions = new LinkedHashMap<>();
        for (ModuleShape<?> modules : List.of(Input.SHAPE, Filters.SHAPE, Output.SHAPE, Destination.LISTED)) {
            definitions.put(modules.kind(), modules.definition());
        }
        Map<String, @Nullable Object> schema = Pipeline.SHAPE.schema();
        schema.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put("title", "Cannectors pipeline");
        schema.put("$defs", definitions);
        return schema;
    }
}
