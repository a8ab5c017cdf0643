package io.github.camelcannectors.input;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.FieldPath;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a polling input gets from one page to the next, whatever carries the pages.
 *
 * @param param what carries the position; empty for links
 * @param marker where a response has its total, its next cursor or its next link
 * @param links what else paging by link needs
 */
public record Pagination(
        Type type,
        String param,
        @Nullable String limitParam,
        @Nullable Long limit,
        @Nullable FieldPath marker,
        long maxPages,
        @Nullable Links links) {

    public static final Option<Long> MAX_PAGES = Option.optional(
            "maxPages", Shapes.longInteger(1), "The run fails instead of asking for more pages than this.");

    private static final long DEFAULT_OFFSET_LIMIT = 100;
    private static final Shape<String> NAME = Shapes.text().nonEmpty();
    private static final Option<String> PARAM = Option.optional("param", NAME, "The parameter that carries the position.");
    private static final Option<String> LIMIT_PARAM =
            Option.optional("limitParam", NAME, "The parameter that carries the page size.");
    private static final Option<Long> LIMIT = Option.optional(
            "limit", Shapes.longInteger(1), "The page size: 100 for `offset`, else sent only with `limitParam`.");
    private static final Option<String> TOTAL_PAGES_FIELD =
            Option.optional("totalPagesField", NAME, "For `page`: the path of the number of pages.");
    private static final Option<String> TOTAL_FIELD =
            Option.optional("totalField", NAME, "For `offset`: the path of the number of records.");
    private static final Option<String> NEXT_CURSOR_FIELD =
            Option.optional("nextCursorField", NAME, "For `cursor`: the path of the next cursor.");
    private static final Keys KEYS =
            Keys.of(PARAM, LIMIT_PARAM, LIMIT, TOTAL_PAGES_FIELD, TOTAL_FIELD, NEXT_CURSOR_FIELD, MAX_PAGES);

    /** For JSON responses: paths are split at dots only, and links can be followed. */
    public static final Option<Pagination> JSON_OPTION = option(true, FieldPath::dotted);

    /** For XML responses: paths are record paths. */
    public static final Option<Pagination> XML_OPTION = option(false, FieldPath::parse);

    /** The kinds of position. */
    public enum Type {
        PAGE,
        OFFSET,
        CURSOR,
        LINK
    }

    /**
     * A page that has been read.
     *
     * @param items how many items its list had, those that gave no record included
     * @param marker its total as a number, or its next cursor, or its next link as an absolute URL
     */
    public record Page(long items, @Nullable Object marker) {}

    /** Where pages come from. */
    public interface Source {
        /**
         * Fetches a page, with its retries, and only then hands over its records.
         *
         * @param position a page number or an offset; a cursor or a link, which are null for the first page
         */
        Page read(@Nullable Object position, Consumer<Map<String, @Nullable Object>> records);
    }

    private static Option<Pagination> option(boolean withLinks, Function<String, FieldPath> paths) {
        Keys keys = withLinks ? KEYS.and(Links.KEYS) : KEYS;
        Map<String, ObjectShape<? extends Pagination>> shapes = new HashMap<>();
        shapes.put("page", shape(Type.PAGE, keys, TOTAL_PAGES_FIELD, paths));
        shapes.put("offset", shape(Type.OFFSET, keys.requiring(LIMIT_PARAM), TOTAL_FIELD, paths));
        shapes.put("cursor", shape(Type.CURSOR, keys, NEXT_CURSOR_FIELD, paths));
        if (withLinks) {
            shapes.put("link", keys.rule(Links::requireSource)
                    .to(options -> of(Type.LINK, options, options.find(Links.NEXT_URL_FIELD), Links.of(options))));
        }
        return Option.optional("pagination", Shapes.variants("type", shapes), "How to get from one page to the next.");
    }

    private static ObjectShape<Pagination> shape(
            Type type, Keys keys, Option<String> marker, Function<String, FieldPath> paths) {
        return keys.requiring(PARAM, marker)
                .to(options -> of(type, options, paths.apply(options.get(marker)), null));
    }

    private static Pagination of(Type type, Options options, @Nullable FieldPath marker, @Nullable Links links) {
        Long limit = options.find(LIMIT);
        return new Pagination(
                type,
                type == Type.LINK ? "" : options.get(PARAM),
                options.find(LIMIT_PARAM),
                limit == null && type == Type.OFFSET ? Long.valueOf(DEFAULT_OFFSET_LIMIT) : limit,
                marker,
                options.has(MAX_PAGES) ? options.get(MAX_PAGES) : Long.MAX_VALUE,
                links);
    }

    /** The failure of a reading that would go past {@code maxPages}. */
    public static CannectorsException tooManyPages(long maxPages) {
        return new CannectorsException("there are more pages than maxPages allows (" + maxPages + ")");
    }

    /** The parameters that ask for a position, as a {@link Source} gets it. A link needs none. */
    public Map<String, Object> parameters(@Nullable Object position) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        if (type == Type.LINK && position != null) {
            return parameters;
        }
        if (position != null) {
            parameters.put(param, position);
        }
        if (limitParam != null && limit != null) {
            parameters.put(limitParam, limit);
        }
        return parameters;
    }

    /** Reads all pages, in order. */
    public void read(Source source, Consumer<Map<String, @Nullable Object>> records) {
        new Pager(this, source, records).read();
    }
}
