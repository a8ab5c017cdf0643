package io.github.camelcannectors.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.config.SourceFile;
import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Secrets;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StepExceptionTest {
    private static final Step STEP =
            new Step("p", "set", null, "filters[0]", new SourceFile("p.yaml", "", null).span(0, 0), OnError.FAIL, null);

    private static StepException failing(String reason) {
        Secrets secrets = new Secrets();
        secrets.add("open-sesame");
        return StepException.of(STEP, null, new CannectorsException("no answer", new IOException(reason)), secrets);
    }

    @Test
    void keepsItsCauses() {
        assertThat(failing("the door is shut")).hasRootCauseMessage("the door is shut");
    }

    @Test
    void hasNoCauseThatWouldShowASecretInAHostsLog() {
        StepException failure = failing("open-sesame is wrong");

        assertThat(failure).hasMessageEndingWith("no answer").hasNoCause();
    }
}
