package io.github.camelcannectors.input.polling;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Paging by number, offset and cursor. In the tables a page is its items, then after a slash its total or cursor. */
class PaginationTest extends PollingFixture {
    private static final Map<String, String> KEYS = Map.of(
            "page", "type: page, param: p, totalPagesField: meta.m",
            "offset", "type: offset, param: p, limitParam: l, limit: 2, totalField: meta.m",
            "cursor", "type: cursor, param: p, nextCursorField: meta.m");

    private static String keys(String type) {
        return "dataField: list, pagination: {" + KEYS.get(type) + "}";
    }

    private static void servePages(String pages) {
        serve(Stream.of(pages.split("; "))
                .map(page -> page.split("/"))
                .map(page -> "{'list':[" + page[0].replaceAll("\\d+", "{'n':$0}") + "],'meta':{'m':" + page[1] + "}}")
                .toArray(String[]::new));
    }

    /** Each answer is made from the request's parameter. */
    private static void serveTemplate(String body) {
        api.resetAll();
        api.stubFor(get(anyUrl())
                .willReturn(json(body.replace("NEXT", "{{math (val request.query.p default=0) \"+\" 1}} "))
                        .withTransformers("response-template")));
    }

    static Stream<String[]> complete() {
        return table("""
                page | 1,2/3; 3/3; 4,5/3 | [1, 2, 3, 4, 5] | p=1 p=2 p=3
                page | 1/9; 2/2 | [1, 2] | p=1 p=2
                page | 1/9; /9 | [1] | p=1 p=2
                page | 1/'1'; 2/0; /null | [1, 2] | p=1 p=2 p=3
                page | 1/2; 1/2 | [1, 1] | p=1 p=2
                page | null/2; 1/2 | [1] | p=1 p=2
                offset | 1,2/4; 3,4/4 | [1, 2, 3, 4] | l=2&p=0 l=2&p=2
                offset | 1,2/null; 3/null | [1, 2, 3] | l=2&p=0 l=2&p=2
                offset | 1/4; 2,3/4; 4/4 | [1, 2, 3, 4] | l=2&p=0 l=2&p=1 l=2&p=3
                offset | 1,2,3/7; 4,5,6/7; 7/7 | [1, 2, 3, 4, 5, 6, 7] | l=2&p=0 l=2&p=3 l=2&p=6
                offset | 1/'3'; 2/'3'; 3/'3' | [1, 2, 3] | l=2&p=0 l=2&p=1 l=2&p=2
                offset | 1,2/9; /9 | [1, 2] | l=2&p=0 l=2&p=2
                offset | 1,null/null; 2/null | [1, 2] | l=2&p=0 l=2&p=2
                cursor | 1/'a+b'; /9007199254740993; 2/'' | [1, 2] | - p=a%2Bb p=9007199254740993
                cursor | 1/true | [1] | -
                cursor | 1/{'next':'a'} | [1] | -
                cursor | 1,2/'c2'; /'c2' | [1, 2] | - p=c2
                cursor | 1/'scroll'; 2/'scroll'; 3/'scroll'; /'scroll' | [1, 2, 3] | - p=scroll p=scroll p=scroll
                """);
    }

    @ParameterizedTest
    @MethodSource
    void complete(String type, String pages, String numbers, String queries) {
        servePages(pages);

        assertThat(numbers(keys(type))).isEqualTo(numbers);
        assertThat(String.join(" ", urls()).replace("/o?", "").replace("/o", "-"))
                .isEqualTo(queries);
    }

    static Stream<String[]> loops() {
        return table("""
                page | 1,2/null | the server is ignoring the parameter "p" | 2
                offset | 1,2/null | the server is ignoring the parameter "p" | 2
                offset | 1/50 | the server is ignoring the parameter "p" | 2
                cursor | 1/'stuck' | the server is ignoring the parameter "p" | 2
                cursor | 1/'a'; 2/'b'; 3/'a'; 2/'b' | repeated cursor and the same records | 4
                """);
    }

    @ParameterizedTest
    @MethodSource
    void loops(String type, String pages, String message, int requests) {
        servePages(pages);

        assertThat(failure(keys(type))).contains(message);
        assertThat(urls()).hasSize(requests);
    }

    @Test
    void pagesAreComparedByContentAndNotByHashCodeOrKeyOrder() {
        serve("{'list':[{'n':'Aa','k':1}]}", "{'list':[{'n':'BB','k':1}]}", "{'list':[{'k':1,'n':'BB'}]}");

        assertThat(failure(keys("page"))).contains("page 3 has the same records");
    }

    @Test
    void thereIsNoCapOnPages() {
        serveTemplate("{'meta':{'m':1100},'list':[{'n':NEXT}]}");

        assertThat(poll(keys("page"))).hasSize(1100);
    }

    @Test
    void aThousandEmptyPagesEndTheReading() {
        serveTemplate("{'list':[],'meta':{'m':NEXT}}");

        assertThat(poll(keys("cursor"))).isEmpty();
        assertThat(urls()).hasSize(1000);
    }

    @Test
    void aCursorMayNotComeAThousandTimes() {
        serveTemplate("{'list':[{'n':'{{request.id}}'}],'meta':{'m':'same'}}");

        assertThat(failure(keys("cursor"))).contains("the same cursor came 1000 times");
    }

    @Test
    void maxPagesFailsInsteadOfAskingForOneMore() {
        servePages("1/3; 2/3; 3/3");
        assertThat(failure(keys("page").replace("}", ", maxPages: 2}"))).contains("maxPages allows (2)");
        assertThat(urls()).hasSize(2);

        servePages("1/2; 2/2");
        assertThat(numbers(keys("page").replace("}", ", maxPages: 2}"))).isEqualTo("[1, 2]");
    }

    @Test
    void thePageSizeIsSentOnlyWithBothKeysExceptForOffsets() {
        for (List<String> row : List.of(
                List.of("type: page, totalPagesField: t, limit: 5", "/o?p=1"),
                List.of("type: page, totalPagesField: t, limitParam: l", "/o?p=1"),
                List.of("type: cursor, nextCursorField: c, totalField: t, limitParam: l, limit: 5", "/o?l=5"),
                List.of("type: offset, totalField: t, limitParam: l", "/o?l=100&p=0"))) {
            serve("{'data':[]}");
            poll("pagination: {param: p, " + row.get(0) + "}");
            assertThat(urls()).containsExactly(row.get(1));
        }
    }

    @Test
    void eachPageHasItsOwnRetries() {
        serve(
                status(503),
                json("{'list':[{'n':1}],'meta':{'m':2}}"),
                status(503),
                json("{'list':[{'n':2}],'meta':{'m':2}}"));

        assertThat(numbers(keys("page") + ", retry: {maxAttempts: 1, delayMs: 1}"))
                .isEqualTo("[1, 2]");
        assertThat(urls()).containsExactly("/o?p=1", "/o?p=1", "/o?p=2", "/o?p=2");
    }

    @Test
    void aPagedResponseMustBeAnObjectWithAList() {
        serve("[{'n':1}]");
        assertThat(failure(keys("page"))).contains("the response is a bare list");

        serve("{'n':1}");
        assertThat(failure("pagination: {" + KEYS.get("page") + "}")).contains("name it with dataField");
    }
}
