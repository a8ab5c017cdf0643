{
  orderId: .id,
  buyer: (.customer.name | ascii_upcase),
  contact: (.customer.email + " (" + .customer.country + ")"),
  size: (if .total > 500 then "large" else "small" end),
  lines: [.items[] | {sku: .sku, amount: (.price * .quantity)}]
}
