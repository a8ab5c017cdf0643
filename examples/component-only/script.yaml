filters:
  - type: script
    script: "function transform(record) { return record }"
