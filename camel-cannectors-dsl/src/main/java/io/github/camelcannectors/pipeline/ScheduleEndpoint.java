package io.github.camelcannectors.pipeline;

import io.github.camelcannectors.input.schedule.Schedule;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** Starts a polled pipeline: at each tick of its schedule, or once when it has none. */
final class ScheduleEndpoint extends DefaultEndpoint {
    private final @Nullable Schedule schedule;

    ScheduleEndpoint(CamelContext camel, String id, @Nullable Schedule schedule) {
        this.schedule = schedule;
        setCamelContext(camel);
        setEndpointUri("cannectors-schedule://" + id);
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        return new ScheduleConsumer(this, processor, schedule);
    }

    @Override
    public Producer createProducer() {
        throw new UnsupportedOperationException("a schedule takes no messages");
    }

    @Override
    public boolean isRemote() {
        return false;
    }
}
