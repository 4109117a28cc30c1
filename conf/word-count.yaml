# yaml-language-server: $schema=job.schema.json
# Counts the words of a text. For a cluster, set fileSystem and resourceManager.
name: word-count

properties:
  fileSystem: file:///
  resourceManager: localhost:8032
  text: LICENSE
  input: out/word-count/input
  output: out/word-count/counts

hadoop:
  fs.defaultFS: ${fileSystem}
  yarn.resourcemanager.address: ${resourceManager}

steps:
  - mkdir: ${input}
    ifMissing: ${input}

  - put: ${text}
    to: ${input}/text.txt
    overwrite: true

  - chmod: ${input}/text.txt
    mode: 644

  - delete: ${output}
    recursive: true
    ifExists: ${output}

  - convert: ${input}
    to: ${output}
    inputFormat: lines
    sql: >
      SELECT word, count(*) AS count
      FROM input LATERAL VIEW explode(split(lower(line), '[^\\p{L}]+')) AS word
      WHERE word <> ''
      GROUP BY word
    files: 1
