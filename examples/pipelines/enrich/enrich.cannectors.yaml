# Adds to each order its customer (REST), a shipping quote (SOAP) and its product (SQLite).
#   $ java examples/pipelines/Demo.java enrich
name: enrich

input:
  type: file
  path: orders.jsonl

filters:
  - type: http_call
    id: customer
    endpoint: ${SERVER}/customers/{id}
    keys:
      - {field: customer.id, paramType: path, paramName: id}
    dataField: data
    mergeStrategy: append
    resultKey: customer
    cache: {enabled: true}

  - type: soap_call
    id: shipping
    endpoint: ${SERVER}/carrier
    operation: GetQuote
    soapAction: urn:carrier:GetQuote
    body: <GetQuote xmlns="urn:carrier"><Country>{{ record.country }}</Country></GetQuote>
    dataField: Envelope.Body.GetQuoteResponse.Quote
    mergeStrategy: append
    resultKey: shipping
    concurrency: 4

  - type: sql_call
    id: product
    connectionStringRef: ${PRODUCTS_DATABASE}
    query: select title, grams from products where sku = $1
    parameters: [record.sku]

output:
  type: file
  path: "-"
