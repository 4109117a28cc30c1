#!/usr/bin/env bash
# Makes the classic set of 90,000 people twice: as 3 zips of 3 entries, and as 9 gzip files.
#
#   data/create-data.sh [DIR]            into DIR/zip and DIR/gzip (default: data/generated)
#   data/create-data.sh --sample [DIR]   the small inputs that are committed as data/sample
set -euo pipefail

data=$(dirname -- "${BASH_SOURCE[0]}")
generate() { "$data/../run.sh" generate "$@"; }

if [[ ${1:-} == --sample ]]; then
  to=${2:-$data/sample}
  generate --to "$to/people" --records 900 --container zip --files 3 --entries 3
  generate --to "$to/events" --kind events --records 400 --container plain --files 2
  generate --to "$to/orders" --kind orders --records 100 --container plain
else
  to=${1:-$data/generated}
  generate --to "$to/zip" --records 90000 --container zip --files 3 --entries 3
  generate --to "$to/gzip" --records 90000 --container gzip --files 9
fi
