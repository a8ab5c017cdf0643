# Turns orders into a picking list: one record for each product, with the orders that need it.
#   $ ./cannectors run -q examples/pipelines/split-aggregate/split-aggregate.cannectors.yaml
name: split-aggregate

input: {type: file, path: baskets.jsonl}

filters:
  - {type: split, field: lines, keep: [order]}
  - type: aggregate
    groupBy: [sku]
    target: picks
    compute:
      - {op: sum, field: quantity, target: total}

output: {type: file, path: "-"}
