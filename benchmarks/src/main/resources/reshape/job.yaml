filters:
  - type: jsonlogic
    transform:
      orderId: {var: id}
      buyer: {case: [{var: customer.name}, upper]}
      contact: {cat: [{var: customer.email}, " (", {var: customer.country}, ")"]}
      size: {if: [{">": [{var: total}, 500]}, large, small]}
      lines:
        map:
          - {var: items}
          - {sku: {var: sku}, amount: {"*": [{var: price}, {var: quantity}]}}
