# Cleans a shop's orders, totals them, and sends each to a queue.
name: orders

input:
  type: file
  path: data/orders.json
  dataField: orders

filters:
  - type: condition
    id: open-orders
    expression: status not in ["cancelled", "test"]
    else:
      - type: drop

  - type: mapping
    id: clean
    mappings:
      - {source: placed_at, target: day, transforms: [{op: dateFormat, format: YYYY-MM-DD}]}
      - {source: customer.name, target: buyer.name, transforms: [{op: trim}]}
      - {source: customer.email, target: buyer.email, transforms: [{op: trim}, {op: lowercase}]}
      - {source: customer.country, target: buyer.country, transforms: [{op: uppercase}]}
      - source: customer.phone
        target: buyer.phone
        onMissing: skipField
        transforms: [{op: replace, pattern: "[^0-9+]"}]
      - {source: tags, target: tags, onMissing: useDefault, defaultValue: [], transforms: [{op: split}]}

  - type: loop
    id: lines
    field: lines
    itemName: line
    filters:
      - type: mapping
        mappings:
          - {source: line.sku, target: line.sku, transforms: [{op: uppercase}]}
          - {source: line.quantity, target: line.quantity, transforms: [{op: toInt}]}
          - {source: line.price, target: line.price, transforms: [{op: toFloat}]}
      - type: condition
        expression: line.quantity == 0
        then:
          - type: drop

  - type: script
    id: total
    script: |
      function transform(order) {
        const cents = order.lines.reduce((sum, line) => sum + Math.round(line.price * 100) * line.quantity, 0);
        order.total = cents / 100;
        return order;
      }

  - type: condition
    id: queue
    expression: total >= 500 or "first-order" in tags
    then:
      - {type: set, target: queue, value: review}
    else:
      - {type: set, target: queue, value: packing}

  - type: remove
    target: [placed_at, customer]

output:
  type: file
  path: "-"
