# Asks only for what has changed since the latest time in the data. The demo runs it twice, and adds a ticket between.
#   $ java examples/pipelines/Demo.java watermark
name: watermark

input:
  type: httpPolling
  endpoint: ${SERVER}/tickets
  statePersistence:
    storagePath: ${SCRATCH}
    timestamp: {enabled: true, queryParam: after, strategy: maxField, field: updated}

output: {type: file, path: "-"}
