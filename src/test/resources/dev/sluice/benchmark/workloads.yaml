# The workloads of src/test/benchmark.sh, by group. `shared` only holds parts for the others.
#
#   records    the sizes to run
#   input      options of `generate`
#   format     of the output (parquet)
#   convert    further options of `convert`; or else
#   command    a whole Sluice command line; or else
#   library    a Spark application, as under `spark`, that has Sluice on its class path
#   submit     starts `convert` through spark-submit
#   heap       for Sluice
#   job        the text of job.yaml
#   before     a Sluice command that is not timed
#   spark      read (format), read.OPTION, schema, sql (on `input`), spark.SETTING,
#              repartition, partitionBy; or sluicePartition, to write through Sluice.write
#   sameSpark  plain Spark is the version that Sluice is built for, and not 4.3
#   duckdb     SQL
#   target     what the time is held to (2x Spark)
#   fewerRows  the output need not have a row for each record
#
# {input}, {output} and {records} are filled in. {table} is Sluice's output, and {survey} the
# columns of that kind.

shared:
  spark:
    people: &spark-people
      read: text
      sql: >-
        select p.* from (select from_xml(value, 'name struct<first_name:string, last_name:string>,
        address struct<city:string, street:string, country:string>') p from input)
    zipped: &spark-zipped {<<: *spark-people, spark.sql.files.archive.reader.enabled: true}
    xml: &spark-xml {read: xml, read.attributePrefix: ""}
    orders: &spark-orders
      <<: *spark-xml
      read.rowTag: order
      schema: >-
        id bigint, status string, placed timestamp, customer struct<name:string, country:string>,
        item array<struct<sku:string, qty:int, price:double>>, note string
    events: &spark-events
      read: csv
      read.header: true
      read.escape: '"'
      schema: &event-columns >-
        id bigint, ts timestamp, app string, level string, user bigint, path string, status int,
        bytes bigint, latency double, message string
    by-day-and-level: &spark-by-day-and-level
      <<: *spark-events
      sql: select /*+ repartition(day, level) */ *, to_date(ts) day from input
      partitionBy: day level
    by-user: &spark-by-user
      <<: *spark-events
      sql: select /*+ repartition(slot) */ *, user % 5000 || '_hash' slot from input
      partitionBy: slot
  by-day-and-level: &by-day-and-level
    [--partition, "by_time(ts, 'yyyy-MM-dd') AS day", --partition, level]
  events: &some-events
    {records: [200_000, 2_000_000], input: --kind events --files 4, spark: *spark-events}
  function: &function
    {records: [20_000_000, 200_000_000], target: 1x, fewerRows: true, sameSpark: true}
  extended: &extended {spark.sql.extensions: dev.sluice.spark.function.SluiceExtensions}

targets:
  people: &people
    {records: [16_000_000], input: --kind people --files 8, spark: *spark-people, target: 5x}
  people-zip:
    <<: *people
    input: --kind people --files 8 --container zip
    spark: *spark-zipped
  orders: &orders
    records: [6_400_000]
    input: --kind orders --files 8
    convert: [--partition, "by_time(placed, 'yyyy-MM-dd') AS day"]
    spark:
      <<: *spark-orders
      sql: select /*+ repartition(day) */ *, to_date(placed) day from input
      partitionBy: day
    target: 5x
  events: &events
    records: [32_000_000]
    input: --kind events --files 8
    convert: *by-day-and-level
    spark: *spark-by-day-and-level
    duckdb: >-
      copy (select *, ts::date as day from read_csv('{input}/*.gz', header = true, auto_detect = false,
      delim = ',', quote = '"', escape = '"', columns = {id: 'bigint', ts: 'timestamp', app: 'varchar',
      level: 'varchar', "user": 'bigint', path: 'varchar', status: 'int', bytes: 'bigint',
      latency: 'double', message: 'varchar'}))
      to '{output}' (format parquet, compression zstd, partition_by (day, level))
    target: 3x
  cold-start:
    {records: [90_000], input: --kind people --files 9 --container zip, spark: *spark-zipped}

orc:
  people-orc: {<<: *people, format: orc, target: 3x}
  orders-orc: {<<: *orders, format: orc, target: 3x}
  events-orc: {<<: *events, format: orc, target: 3x, duckdb: null}

heap:
  people-1g: {<<: *people, heap: 1g, spark: null, target: finishes}
  orders-1g: {<<: *orders, heap: 1g, spark: null, target: finishes}
  events-1g: {<<: *events, heap: 1g, spark: null, duckdb: null, target: finishes}
  entry-5gb-1g:
    {records: [22_500_000], input: --kind people --container zip, heap: 1g, target: finishes}

formats:
  jsonl:
    records: [200_000, 2_000_000]
    input: --kind jsonl --files 4
    spark:
      read: json
      schema: >-
        id bigint, ts timestamp, level string, user struct<id:bigint, city:string>,
        tags array<string>, latency double, message string
  clf:
    records: [200_000, 2_000_000]
    input: --kind clf --files 4
    spark:
      read: csv
      read.sep: " "
      read.nullValue: "-"
      schema: >-
        client string, ident string, user string, time string, zone string, request string,
        status int, bytes bigint, referer string, agent string
      sql: >-
        select client, user, to_timestamp(time || zone, "'['dd/MMM/yyyy:HH:mm:ssZ']'") ts,
        split_part(request, ' ', 1) method, split_part(request, ' ', 2) path,
        split_part(request, ' ', 3) protocol, status, bytes, referer, agent from input
  w3c:
    records: [200_000, 2_000_000]
    input: --kind w3c --files 4
    spark:
      read: csv
      read.sep: " "
      read.comment: "#"
      schema: >-
        date string, time string, c_ip string, cs_method string, cs_uri_stem string, sc_status int,
        sc_bytes bigint, time_taken int
      sql: select timestamp(date || ' ' || time) ts, * from input
  syslog:
    records: [200_000, 2_000_000]
    input: --kind syslog --files 4
    convert: [--year, 2024]
    spark:
      read: text
      sql: >-
        select to_timestamp('2024 ' || replace(left(value, 15), '  ', ' '), 'yyyy MMM d HH:mm:ss') ts,
        p[0] host, p[1] app, bigint(p[2]) pid, substr(p[3], 3) message
        from (select value, split(substr(value, 17), '[ \\[\\]]', 4) p from input)
  regex:
    records: [200_000, 2_000_000]
    input: --kind syslog --files 4
    convert: [--pattern, '.{15} (?<host>\S+) (?<app>[^\[]+)\[(?<pid>\d+)\]: (?<message>.*)']
    spark:
      read: text
      sql: >-
        select p[0] host, p[1] app, bigint(p[2]) pid, substr(p[3], 3) message
        from (select split(substr(value, 17), '[ \\[\\]]', 4) p from input)
  lines: &lines
    records: [200_000, 2_000_000]
    input: --kind syslog --files 4
    convert: [--input-format, lines]
    spark: {read: text, sql: select value line from input}

inputs:
  one-gzip: {<<: *some-events, input: --kind events}
  one-zip-entry:
    {records: [200_000, 2_000_000], input: --kind people --container zip, spark: *spark-zipped}
  one-plain-xml:
    {records: [80_000, 800_000], input: --kind orders --container plain, spark: *spark-orders}
  tiny-files:
    records: [5_000, 50_000]
    input: --kind people --container plain --files {records}
    spark: *spark-people
  many-entries:
    records: [10_000, 100_000]
    input: --kind people --container zip --entries {records}
    spark: *spark-zipped
  500-columns:
    records: [5_000, 50_000]
    input: --kind survey --files 4
    spark: {read: csv, read.header: true, schema: "id bigint, {survey}"}
  text-heavy-xml:
    records: [8_000, 80_000]
    input: --kind articles --files 4
    spark: {<<: *spark-xml, read.rowTag: article, schema: "id bigint, title string, body string"}
  attribute-xml:
    records: [100_000, 1_000_000]
    input: --kind readings --files 4
    spark:
      <<: *spark-xml
      read.rowTag: reading
      schema: >-
        id bigint, at timestamp, station string, sensor int, celsius double, humidity int,
        checked boolean
  bad-records:
    <<: *some-events
    input: --kind events --files 4 --bad-percent 5
    convert: [--max-rejects, 10%]
    spark: {<<: *spark-events, read.mode: DROPMALFORMED}
    fewerRows: true

outputs:
  1-partition: *some-events
  28-partitions: &28-partitions
    {<<: *some-events, convert: *by-day-and-level, spark: *spark-by-day-and-level}
  5000-partitions:
    <<: *some-events
    convert: [--partition, "by_hash(user, 5000) AS slot"]
    spark: *spark-by-user
    heap: 1g
  skew:
    <<: *some-events
    convert: [--partition, "by_range(bytes, 90000, 95000, 100000) AS size"]
    spark:
      <<: *spark-events
      sql: >-
        select /*+ rebalance(size) */ *, case when bytes <= 90000 then '90000_range'
        when bytes <= 95000 then '95000_range' else '100000_range' end size from input
      partitionBy: size
  files:
    <<: *some-events
    convert: [--partition, level, --files, 3]
    spark: {<<: *spark-events, sql: select /*+ repartition(3) */ * from input, partitionBy: level}
  sort-by:
    <<: *some-events
    convert: [--partition, level, --sort-by, ts]
    spark:
      <<: *spark-events
      sql: select * from input distribute by level sort by level, ts
      partitionBy: level
  avro: {<<: *some-events, format: avro}
  text: {<<: *lines, format: text}
  compact:
    <<: *some-events
    before: [convert, "{input}", --to, "{table}", --partition, level, --files, 50]
    command: [compact, "{table}"]
    spark:
      from: "{table}"
      read: parquet
      sql: select /*+ repartition(level) */ * from input
      partitionBy: level

interfaces:
  job-file:
    <<: *28-partitions
    command: [run, job.yaml]
    job: |
      name: events
      steps:
        - convert: "{input}"
          to: "{output}"
          partition: ["by_time(ts, 'yyyy-MM-dd') AS day", level]
  read-two-columns: &read-two-columns
    <<: *some-events
    records: [2_000_000, 20_000_000]
    library: &two-columns {read: sluice, sql: "select id, status from input"}
    spark: {<<: *spark-events, sql: "select id, status from input"}
  read-declared:
    <<: *read-two-columns
    library: {<<: *two-columns, schema: *event-columns}
  write-dataset:
    records: [2_000_000, 20_000_000]
    library:
      sql: &dataset >-
        select id, id % 28 part, timestamp_seconds(1709251200 + id) ts, 'APP' || id % 100 app,
        pmod(hash(id), 50000) / 100 amount, hex(hash(id, 1)) token from range({records})
      sluicePartition: part
    spark: {sql: *dataset, repartition: part, partitionBy: part}
  spark-submit: {<<: *28-partitions, submit: true}

functions:
  by_time:
    <<: *function
    library:
      <<: *extended
      sql: select by_time(timestamp_seconds(id), 'yyyy-MM') k, count(*) n from range({records}) group by 1
    spark:
      sql: select date_format(timestamp_seconds(id), 'yyyy-MM') k, count(*) n from range({records}) group by 1
  by_list:
    <<: *function
    library:
      <<: *extended
      sql: >-
        select by_list('A' || id % 10, 'low', array('A1', 'A2', 'A3'), 'high', array('A8', 'A9')) k,
        count(*) n from range({records}) group by 1
    spark:
      sql: >-
        select case when app in ('A1', 'A2', 'A3') then 'low_list' when app in ('A8', 'A9')
        then 'high_list' else 'list' end k, count(*) n
        from (select 'A' || id % 10 app from range({records})) group by 1
  by_range:
    <<: *function
    library:
      <<: *extended
      sql: select by_range(id % 5000, 1000, 3000, 5000) k, count(*) n from range({records}) group by 1
    spark:
      sql: >-
        select case when id % 5000 <= 1000 then '1000_range' when id % 5000 <= 3000 then '3000_range'
        else '5000_range' end k, count(*) n from range({records}) group by 1
  by_hash:
    <<: *function
    library:
      <<: *extended
      sql: select by_hash(id, 7) k, count(*) n from range({records}) group by 1
    spark:
      sql: select id % 7 || '_hash' k, count(*) n from range({records}) group by 1
  # Spark's hash has another seed, so only the number of buckets can agree.
  by_bucket:
    <<: *function
    library:
      <<: *extended
      sql: select count(distinct by_bucket(id, 16)) n from range({records})
    spark:
      sql: select count(distinct pmod(hash(id), 16)) n from range({records})
  by_truncate:
    <<: *function
    library:
      <<: *extended
      sql: select by_truncate(id, 100000) k, count(*) n from range({records}) group by 1
    spark:
      sql: select id - pmod(id, 100000) k, count(*) n from range({records}) group by 1
