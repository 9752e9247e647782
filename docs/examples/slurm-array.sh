#!/bin/sh
# Draws an archive of recordings on a Slurm cluster, one shard for each task of a job array.
#
#   sbatch slurm-array.sh ARCHIVE PICTURES [SPECGRAM OPTION]...
#   sbatch --array=1-200 --time=8:00:00 slurm-array.sh /data/2024 /scratch/pictures --preset bird
#
# Every node must see both folders, and find specgram on its PATH. Each task writes
# PICTURES/reports/shard-I.csv, and fails if one of its recordings did. After a time limit or a lost
# node, submit the same command again: finished pictures are skipped. To repeat only some tasks,
# say how many there were:
#
#   SHARDS=200 sbatch --array=17,42 slurm-array.sh /data/2024 /scratch/pictures --preset bird
#
#SBATCH --job-name=specgram
#SBATCH --array=1-16
#SBATCH --cpus-per-task=4
#SBATCH --mem=1G
#SBATCH --time=2:00:00
#SBATCH --output=specgram-%A-%a.log
#SBATCH --requeue
set -eu

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo 'usage: sbatch [--array=1-N] slurm-array.sh ARCHIVE PICTURES [SPECGRAM OPTION]...' >&2
    exit 2
fi
archive=$1
pictures=$2
shift 2

# An array with gaps would leave shards undone without a word.
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
if [ "${SLURM_ARRAY_TASK_MIN:?}" -lt 1 ] || [ "${SLURM_ARRAY_TASK_MAX:?}" -gt "$shards" ]; then
    echo 'slurm-array.sh: the tasks are not 1 to N; give --array=1-N, or set SHARDS to N' >&2
    exit 2
fi

# With exec, Slurm's signal at the time limit reaches specgram, which removes unfinished files.
exec specgram --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --skip-existing --report "$pictures/reports/shard-$SLURM_ARRAY_TASK_ID.csv" \
    --output "$pictures/" "$@" -- "$archive"
