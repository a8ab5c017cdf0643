name: parcels
filters:
  - type: mapping
    mappings: [{source: kg, target: kg, transforms: [{op: toInt}]}]
  - {type: condition, expression: kg == 0, then: [{type: drop}]}
  - type: condition
    expression: kg >= ${property:parcels.heavy}
    then: [{type: set, target: size, value: heavy}]
    else: [{type: set, target: size, value: light}]
output:
  type: httpRequest
  endpoint: ${NOT_NEEDED_BY_THE_COMPONENT}
