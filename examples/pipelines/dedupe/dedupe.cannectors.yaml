# Keeps the first sign-up of each address, however it was typed. Those with no address all stay.
#   $ ./cannectors run -q examples/pipelines/dedupe/dedupe.cannectors.yaml
name: dedupe

input: {type: file, path: signups.csv}

filters:
  - type: mapping
    mappings:
      - {source: email, target: email, transforms: [{op: trim}, {op: lowercase}]}
  - {type: dedupe, key: email, window: 50000}

output: {type: file, path: "-", format: csv}
