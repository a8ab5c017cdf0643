# dead-letters.cannectors.yaml, now taught that a count may come with its unit.
name: mended

input: {type: file, path: counts.jsonl}

filters:
  - type: mapping
    mappings:
      - {source: count, target: count, transforms: [{op: replace, pattern: " pcs$"}, {op: toInt}]}

output: {type: file, path: "-"}
