# Follows the Link header from page to page.
#   $ java examples/pipelines/Demo.java links
name: links

input:
  type: httpPolling
  endpoint: ${SERVER}/articles
  pagination: {type: link, nextUrlHeader: Link, maxPages: 10}

output: {type: file, path: "-"}
