package io.github.camelcannectors.filter.call;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.filter.RecordContext;
import io.github.camelcannectors.filter.RecordVariables;
import io.github.camelcannectors.template.Template;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Registry;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** The results of one filter. No other class uses Caffeine, so a filter without a cache does not load it. */
final class CallCache {
    private final Step step;
    private final @Nullable Template keyTemplate;
    private final Cache<Object, Object> results;

    /** Caffeine's own loading would hold a lock of its table during the call, and so stall other keys. */
    private final Map<Object, CountDownLatch> callsUnderWay = new ConcurrentHashMap<>();

    private volatile @Nullable Registry registry;

    /** A key that no rendered {@code cache.key} can equal. */
    private record RequestKey(Object request) {}

    CallCache(Step step, CacheSettings settings) {
        this.step = step;
        this.keyTemplate = settings.key();
        this.results = Caffeine.newBuilder()
                .maximumSize(settings.maxSize())
                .expireAfterWrite(settings.timeToLive())
                .executor(Runnable::run)
                .build();
    }

    /** Lets {@code caffeine-cache:} find the results under the id of the filter's node. */
    void bind(CamelContext camel) {
        camel.getRegistry().bind(step.nodeId(), Cache.class, results);
        registry = camel.getRegistry();
        // Such an endpoint looks its cache up as it starts. One that started earlier would clear a cache of its own.
        String address = "caffeine-cache://" + step.nodeId() + "?";
        for (Endpoint endpoint : camel.getEndpoints()) {
            if ((endpoint.getEndpointUri() + "?").startsWith(address) && ServiceHelper.isStarted(endpoint)) {
                ServiceHelper.stopService(endpoint);
                ServiceHelper.startService(endpoint);
            }
        }
    }

    void discard() {
        results.invalidateAll();
        Registry bound = registry;
        registry = null;
        if (bound != null && results.equals(bound.lookupByNameAndType(step.nodeId(), Cache.class))) {
            bound.unbind(step.nodeId());
        }
    }

    /** A copy of the result for the record. Of the records that miss one key at once, one makes the call. */
    Object get(RecordContext context, Call.Request request, Supplier<Object> call) {
        Object key = keyOf(context, request);
        Object result = results.getIfPresent(key);
        while (result == null) {
            CountDownLatch own = new CountDownLatch(1);
            CountDownLatch other = callsUnderWay.putIfAbsent(key, own);
            result = other == null ? lead(key, call, own) : follow(key, call, other);
        }
        return Objects.requireNonNull(Values.copy(result));
    }

    private Object lead(Object key, Supplier<Object> call, CountDownLatch done) {
        try {
            return load(key, call);
        } finally {
            callsUnderWay.remove(key);
            done.countDown();
        }
    }

    /** Null where the other call failed, and the records that waited for it take turns. */
    private @Nullable Object follow(Object key, Supplier<Object> call, CountDownLatch other) {
        try {
            other.await();
        } catch (InterruptedException e) {
            throw FatalException.interrupted();
        }
        // Under fail the run is ending, and must not wait for one timeout after another.
        return step.onError() == OnError.FAIL ? load(key, call) : results.getIfPresent(key);
    }

    private Object load(Object key, Supplier<Object> call) {
        Object result = results.getIfPresent(key);
        if (result == null) {
            result = call.get();
            results.put(key, result);
        }
        return result;
    }

    private Object keyOf(RecordContext context, Call.Request request) {
        if (keyTemplate != null && keyTemplate.isConstant()) {
            return new RequestKey(request.identity());
        }
        String rendered = keyTemplate == null ? null : render(keyTemplate, context);
        return rendered != null ? rendered : new RequestKey(request.defaultKey());
    }

    private @Nullable String render(Template template, RecordContext context) {
        String problem;
        try {
            String key = template.render(RecordVariables.of(context));
            if (!Text.trim(key).isEmpty()) {
                return key;
            }
            problem = "is blank";
        } catch (FatalException fatal) {
            throw fatal;
        } catch (CannectorsException failure) {
            problem = "cannot be rendered";
        }
        context.batch().warnOnce(step.label() + ": cache.key " + problem + " for some records; they use the default key");
        return null;
    }
}
