# Keeps the record that it cannot convert as a dead letter. The second command replays that through a mended pipeline.
#   $ ./cannectors run -q examples/pipelines/dead-letters/dead-letters.cannectors.yaml
#   $ ./cannectors run -q examples/pipelines/dead-letters/mended.cannectors.yaml --input cannectors-data/dead-letters.jsonl
name: dead-letters

input: {type: file, path: counts.jsonl}

filters:
  - type: mapping
    onError: skip
    mappings:
      - {source: count, target: count, transforms: [{op: toInt}]}

output: {type: file, path: "-"}
deadLetter: {type: file, path: cannectors-data/dead-letters.jsonl}
