# Fills the database in which enrich.cannectors.yaml looks products up.
name: products

input:
  type: file
  path: products.jsonl

output:
  type: database
  connectionStringRef: ${PRODUCTS_DATABASE}
  query: |
    create table if not exists products (sku text primary key, title text, grams integer);
    insert or replace into products values ($1, $2, $3)
  parameters: [record.sku, record.title, record.grams]
