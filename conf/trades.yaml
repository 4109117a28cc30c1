# yaml-language-server: $schema=job.schema.json
# Every ten minutes, writes the trades that have arrived as Avro under the run's time,
# and registers the partition in Hive.
name: trades
schedule: "*/10 * * * *"

properties:
  input: out/trades-spool
  output: out/trades
  table: default.trades

steps:
  - convert: ${input}
    ifExists: ${input}
    to: ${output}
    delimiter: "|"
    schema: ticker string, num int, price double
    format: avro
    partition: by_time(_run_time, 'yyyy/MM/dd/HH/mm')
    table: ${table}
