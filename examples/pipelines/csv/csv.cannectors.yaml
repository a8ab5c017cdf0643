# Joins the stock sheets of two shops. One has commas; the other has semicolons, decimal commas and an empty row.
#   $ ./cannectors run -q examples/pipelines/csv/csv.cannectors.yaml
name: csv

input: {type: file, path: "stock-*.csv"}

filters:
  - type: mapping
    mappings:
      - {source: change, target: change, transforms: [{op: replace, pattern: ",", replacement: "."}, {op: toFloat}]}

output: {type: file, path: "-", format: csv}
