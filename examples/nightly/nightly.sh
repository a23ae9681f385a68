#!/usr/bin/env bash
# A nightly sweep for cron. It keeps dated reports, and prints only what changed, so that cron mails only that.
#   0 2 * * * /path/to/nightly.sh /path/to/plan.toml /path/to/reports
set -euo pipefail
plan=${1:?usage: nightly.sh PLAN FOLDER}
folder=${2:?usage: nightly.sh PLAN FOLDER}
topofront=${TOPOFRONT:-topofront}
today=$folder/$(date +%F)
mkdir -p "$folder"

# Exit 3, nothing feasible, is an answer too.
"$topofront" search "$plan" --quiet --cache "$folder/cache.sqlite" --summary "$today.json" \
  -o "$today.csv" -o "$today.html" || (($? == 3))

if [[ -f $folder/latest.csv ]]; then
  status=0
  "$topofront" diff "$folder/latest.csv" "$today.csv" --quiet --tolerance 0.1% -o "$today.md" || status=$?
  ((status <= 1)) || exit "$status"
  ((status == 0)) || cat "$today.md"
fi
cp "$today.csv" "$folder/latest.csv"
