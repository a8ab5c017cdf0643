# Writes the times of a Paris warehouse as New York sees them, across a change to summer time.
#   $ ./cannectors run -q examples/pipelines/time-zones/time-zones.cannectors.yaml
name: time-zones

input: {type: file, path: scans.jsonl}

filters:
  - type: mapping
    mappings:
      - source: scanned
        target: newYork
        transforms:
          - {op: dateFormat, format: "YYYY-MM-DD HH:mm", inputTimezone: Europe/Paris, outputTimezone: America/New_York}

output: {type: file, path: "-"}
