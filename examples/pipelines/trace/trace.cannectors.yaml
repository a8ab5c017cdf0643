# A webhook pipeline, tried on sample records with no server and no delivery.
#   $ ./cannectors trace -q examples/pipelines/trace/trace.cannectors.yaml --input examples/pipelines/trace/sample.json
name: trace

input: {type: webhook, path: /orders}

filters:
  - type: loop
    field: lines
    itemName: line
    filters:
      - type: mapping
        mappings:
          - {source: line.quantity, target: line.quantity, transforms: [{op: toInt}]}
  - type: condition
    expression: len(lines) > 0
    then:
      - {type: set, target: queue, value: packing}
    else:
      - type: drop

output: {type: file, path: cannectors-data/orders.jsonl}
