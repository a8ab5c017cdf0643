# Builds an XML request that uses one fragment for each address. The demo's server prints what it receives.
#   $ java examples/pipelines/Demo.java fragments
name: fragments

input: {type: file, path: shipments.jsonl}

output:
  type: httpRequest
  endpoint: ${SERVER}/print
  method: POST
  requestMode: single
  headers: {Content-Type: application/xml}
  body: >-
    <Shipment>{% for address in record.stops %}{% include "address.xml" %}{% endfor %}</Shipment>
