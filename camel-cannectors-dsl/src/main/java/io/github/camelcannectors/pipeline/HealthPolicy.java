package io.github.camelcannectors.pipeline;

import org.apache.camel.Route;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckRegistry;
import org.apache.camel.support.RoutePolicySupport;
import org.jspecify.annotations.Nullable;

/** Keeps a pipeline's health check registered as long as its route exists. A host without camel-health has no registry. */
final class HealthPolicy extends RoutePolicySupport {
    private final PipelineRunner runner;
    private @Nullable HealthCheck check;

    HealthPolicy(PipelineRunner runner) {
        this.runner = runner;
    }

    @Override
    public void onInit(Route route) {
        HealthCheckRegistry registry = HealthCheckRegistry.get(route.getCamelContext());
        if (registry != null && check == null) {
            check = new PipelineHealthCheck(runner, route.getRouteId());
            registry.register(check);
        }
    }

    @Override
    public void onRemove(Route route) {
        if (check != null) {
            HealthCheckRegistry.get(route.getCamelContext()).unregister(check);
            check = null;
        }
    }
}
