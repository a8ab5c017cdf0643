- route:
    id: stock
    from:
      uri: timer:stock?repeatCount=1&delay=0
      steps:
        - setBody:
            constant: '{"sku": "bolt", "stock": "3"}'
        - to: cannectors:file:clean.yaml
        - filter:
            language:
              language: jsonlogic
              expression: '{"<": [{"var": "stock"}, 10]}'
            steps:
              - transform:
                  language:
                    language: jsonlogic
                    expression: '{"cat": [{"var": "sku"}, " has ", {"var": "stock"}]}'
              - log: "Low stock: ${body}"
