package io.github.camelcannectors.transport;

import java.util.concurrent.Semaphore;

/** Bounds the calls that run at once. */
interface Gate {
    int limit();

    Turn newTurn();

    /** Holds nobody up: each run keeps to the limit by itself. */
    record Open(int limit) implements Gate, Turn {
        @Override
        public Turn newTurn() {
            return this;
        }

        @Override
        public void enter() {}

        @Override
        public void leave() {}
    }

    /** First come, first served. */
    record Fixed(int limit, Semaphore places) implements Gate, Turn {
        Fixed(int limit) {
            this(limit, new Semaphore(limit, true));
        }

        @Override
        public Turn newTurn() {
            return this;
        }

        @Override
        public void enter() throws InterruptedException {
            places.acquire();
        }

        @Override
        public void leave() {
            places.release();
        }
    }
}
