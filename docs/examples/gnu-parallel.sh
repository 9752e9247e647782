#!/usr/bin/env bash
# Draws an archive of recordings with GNU parallel, one shard for each job.
#
#   gnu-parallel.sh ARCHIVE PICTURES [SPECGRAM OPTION]...
#   HOSTS=:,lab2,lab3 SHARDS=64 gnu-parallel.sh /data/2024 /data/pictures --preset bird
#
# HOSTS   SSH logins, separated by commas; ":" is this machine, and the default. Every host must see
#         both folders under the same paths, and find specgram and parallel on its PATH.
# SHARDS  how many parts to make, 16 by default. With several a host, a faster one takes more.
#
# Each shard writes PICTURES/reports/shard-I.csv. The exit status is 1 if any shard failed. After an
# interruption, run the same command again: finished pictures are skipped.
set -euo pipefail

shards=${SHARDS:-16}
if (($# < 2)) || [[ ! $shards =~ ^[1-9][0-9]*$ ]]; then
    echo 'usage: [HOSTS=A,B] [SHARDS=N] gnu-parallel.sh ARCHIVE PICTURES [SPECGRAM OPTION]...' >&2
    exit 2
fi
archive=$1
pictures=$2
shift 2

# One job at a time on each host, as specgram uses all its processors. The commands go in as quoted
# lines, so that parallel does not take braces in a name or a template for its own.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' specgram --shard "$shard/$shards" --skip-existing \
        --report "$pictures/reports/shard-$shard.csv" --output "$pictures/" "$@" -- "$archive"
    echo
done | PARALLEL_SHELL=bash parallel --jobs 1 --sshlogin "${HOSTS:-:}" --workdir . || exit 1
