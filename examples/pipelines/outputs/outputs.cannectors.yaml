# Sends refunds to a table, and all other payments to standard output.
#   $ ./cannectors run -q examples/pipelines/outputs/outputs.cannectors.yaml
#   $ cat cannectors-data/refunds.csv
name: outputs

input: {type: file, path: payments.jsonl}

routing: {mode: first-match}
output:
  - name: refunds
    when: amount < 0
    type: file
    path: cannectors-data/refunds.csv
  - name: sales
    filters:
      - {type: remove, target: reason}
    type: file
    path: "-"
