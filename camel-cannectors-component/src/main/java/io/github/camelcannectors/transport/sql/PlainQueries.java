package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.transport.sql.SqlToken.Kind;
import io.github.camelcannectors.value.Text;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a query that only reads from SQL that may write. In doubt it may write, which costs only speed. */
final class PlainQueries {
    private static final Set<String> OPENINGS = words("select with values table show (");
    private static final Set<String> WRITING = words("""
            insert update delete merge into call do exec execute create alter drop truncate set lock
            grant revoke pragma vacuum notify copy load nextval""");

    /** What may precede a parenthesis. Any other name there is a function, which could do anything. */
    private static final Set<String> READING = words("""
            all and any array as between by case cube distinct else except exists filter from group having ilike in
            index intersect interval join lateral like limit materialized not offset on or over partition rollup row
            select sets some then union using values when where against match
            char character decimal numeric varchar varying timestamp timestamptz time datetime date binary cast convert
            avg count max min sum total array_agg string_agg group_concat bool_and bool_or stddev variance
            row_number rank dense_rank ntile lag lead first_value last_value percentile_cont percentile_disc
            coalesce nullif ifnull isnull if iif greatest least typeof pg_typeof
            abs ceil ceiling exp floor ln log mod pow power round sign sqrt trunc random rand sin cos acos radians
            ascii btrim char_length chr concat concat_ws decode encode format hex initcap instr left length locate
            lower lpad ltrim md5 octet_length position printf regexp_like regexp_match regexp_replace repeat replace
            reverse right rpad rtrim sha2 sha256 split_part starts_with strpos substr substring substring_index
            translate trim unaccent unhex upper similarity to_tsvector to_tsquery plainto_tsquery ts_rank
            age curdate date_add date_format date_part date_sub date_trunc datediff day extract from_unixtime julianday
            month now strftime timestampdiff to_char to_date to_number to_timestamp unix_timestamp unixepoch year
            array_length array_to_string cardinality generate_series string_to_array unnest
            json json_agg json_array json_array_length json_arrayagg json_build_object json_contains json_each
            json_extract json_group_array json_object json_unquote json_value jsonb_agg jsonb_array_elements
            jsonb_array_elements_text jsonb_array_length jsonb_build_object row_to_json to_json to_jsonb
            sleep pg_sleep""");

    private PlainQueries() {}

    static boolean isPlain(List<SqlToken> tokens) {
        for (int index = 0; index < tokens.size(); index++) {
            SqlToken token = tokens.get(index);
            String word = Text.lower(token.text());
            String before = index == 0 ? ";" : tokens.get(index - 1).text();
            if ((before.equals(";") && !OPENINGS.contains(word))
                    || WRITING.contains(word)
                    || (token.is("value") && before.equalsIgnoreCase("next"))) {
                return false;
            }
            boolean isName = token.kind() == Kind.WORD || token.kind() == Kind.QUOTED;
            boolean isCall =
                    isName && index + 1 < tokens.size() && tokens.get(index + 1).is("(");
            boolean namesColumns = Stream.of("as", "with", "recursive", ")").anyMatch(before::equalsIgnoreCase);
            if (isCall && !namesColumns && (before.equals(".") || !READING.contains(word))) {
                return false;
            }
        }
        return true;
    }

    private static Set<String> words(String text) {
        return Set.copyOf(Text.split(text.replace('\n', ' '), " "));
    }
}
