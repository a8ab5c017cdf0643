- route:
    id: deliveries
    from:
      uri: timer:deliveries?repeatCount=1&delay=0
      steps:
        - setBody:
            constant: '{"sku": "washer", "stock": "500"}'
        - to: cannectors:clean.yaml
        - filter:
            language:
              language: jsonlogic
              expression: '{">": [{"var": "stock"}, 100]}'
            steps:
              - log: "Large delivery: ${body}"
