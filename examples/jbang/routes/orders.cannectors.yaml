name: orders
templateRoot: ../fragments
input: {type: file, path: orders.json}
filters:
  - type: condition
    expression: total == 0
    then: [{type: drop}]
  - type: field.set
    field: label
    value: '{% include "label.j2" %}'
  - {type: set, target: shop, value: "${property:shop.name}"}
output: {type: file, path: "-"}
