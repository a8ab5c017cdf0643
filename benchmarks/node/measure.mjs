// Times json-logic-engine's build() on one rule, as JsonLogicBenchmark times the Java engines.
// Reads {rule, orders, rounds, roundMillis} from standard input and prints {nanos, results}.
import { readFileSync } from 'node:fs'
import { LogicEngine } from 'json-logic-engine'

const { rule, orders, rounds, roundMillis } = JSON.parse(readFileSync(0, 'utf8'))
const apply = new LogicEngine().build(rule)
const BATCH = 10000

// Every result is stored and printed in the end, so that the compiler cannot drop the work.
const results = orders.map(() => null)

function batch () {
  for (let call = 0, next = 0; call < BATCH; call++) {
    results[next] = apply(orders[next])
    next = next + 1 === orders.length ? 0 : next + 1
  }
}

function round () {
  const start = performance.now()
  let calls = 0
  for (; performance.now() - start < roundMillis; calls += BATCH) batch()
  return (performance.now() - start) * 1e6 / calls
}

// The first half warms up.
const times = Array.from({ length: 2 * rounds }, round).slice(rounds).sort((a, b) => a - b)
console.log(JSON.stringify({ nanos: times[times.length >> 1], results }))
