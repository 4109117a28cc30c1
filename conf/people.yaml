# yaml-language-server: $schema=job.schema.json
# Zipped XML to both Parquet and ORC.
name: people

properties:
  input: data/sample/people
  output: out

steps:
  - convert: ${input}
    to: ${output}/people-parquet
    flatten: true
    files: 1

  - convert: ${input}
    to: ${output}/people-orc
    format: orc
    flatten: true
    partition: by_hash(city, 4)
