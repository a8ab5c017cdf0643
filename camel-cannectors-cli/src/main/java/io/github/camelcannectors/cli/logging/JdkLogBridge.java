package io.github.camelcannectors.cli.logging;

import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.slf4j.LoggerFactory;

/** Passes the warnings and errors of {@code java.util.logging}, which CXF and the drivers use, on to SLF4J. */
public final class JdkLogBridge {
    /** The JDK calls this when something first logs, in place of its console set-up. */
    public JdkLogBridge() {
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(new Forwarder());
    }

    private static final class Forwarder extends Handler {
        private final Formatter formatter = new SimpleFormatter();

        @Override
        public void publish(LogRecord entry) {
            org.slf4j.Logger logger = LoggerFactory.getLogger(String.valueOf(entry.getLoggerName()));
            int level = entry.getLevel().intValue();
            if (level >= Level.SEVERE.intValue()) {
                logger.error(formatter.formatMessage(entry), entry.getThrown());
            } else if (level >= Level.WARNING.intValue()) {
                logger.warn(formatter.formatMessage(entry), entry.getThrown());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
