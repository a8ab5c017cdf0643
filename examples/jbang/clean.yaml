filters:
  - type: mapping
    mappings:
      - {source: sku, target: sku, transforms: [{op: uppercase}]}
      - {source: stock, target: stock, transforms: [{op: toInt}]}
