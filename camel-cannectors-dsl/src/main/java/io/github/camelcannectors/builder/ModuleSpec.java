package io.github.camelcannectors.builder;

import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.value.Text;

/** A filter, an input or an output. */
public abstract class ModuleSpec<S extends ModuleSpec<S>> extends Spec<S> {
    ModuleSpec(String type) {
        with("type", type);
    }

    public S id(String id) {
        return with("id", id);
    }

    public S description(String description) {
        return with("description", description);
    }

    public S onError(OnError onError) {
        return with("onError", Text.lower(onError.name()));
    }
}
