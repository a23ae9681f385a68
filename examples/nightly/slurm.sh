#!/usr/bin/env bash
# Submits a search as a Slurm job array, and a merge that waits for it. FOLDER must be on a shared file system.
# Submitting again after a failure goes on from where each shard was.
set -euo pipefail
plan=$(realpath "${1:?usage: slurm.sh PLAN FOLDER [SHARDS]}")
folder=${2:?usage: slurm.sh PLAN FOLDER [SHARDS]}
shards=${3:-16}
topofront=$(realpath "$(command -v "${TOPOFRONT:-topofront}")")
mkdir -p "$folder/$shards-shards"
cd "$folder/$shards-shards"

# Each shard has a cache of its own, since SQLite's locks are not safe on a network file system.
array=$(sbatch --parsable --job-name topofront --array "0-$((shards - 1))" --output 'shard-%a.log' <<EOF
#!/usr/bin/env bash
${topofront@Q} search ${plan@Q} --shard "\$SLURM_ARRAY_TASK_ID/$shards" --cache 'cache-{shard}.sqlite' -o 'part-{shard}.shard'
EOF
)
sbatch --job-name topofront-merge --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes --output merge.log <<EOF
#!/usr/bin/env bash
${topofront@Q} merge part-*.shard -o ../front.csv -o ../front.html
EOF
