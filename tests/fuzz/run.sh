#!/usr/bin/env bash
# run.sh BUILD SECONDS [NAME]: runs each fuzzer, or one, from the valid inputs that it makes itself.
# What a fuzzer has learnt stays in BUILD/corpus, and an input that failed in BUILD/findings.
set -euo pipefail
build=$(readlink -f "$1")
seconds=$2

run_one() {
    local name=$1 log=$build/findings/$1.log
    mkdir -p "$build/corpus/$name"
    if MOONROOM_FUZZ_SEEDS=$build/corpus/$name "$build/tests/$name" "$build/corpus/$name" -seed=1 \
        -max_total_time="$seconds" -timeout=60 -rss_limit_mb=4096 -close_fd_mask=3 \
        -artifact_prefix="$build/findings/$name-" >"$log" 2>&1; then
        echo "$name: $(grep '^Done' "$log")"
    else
        tail -n 60 "$log"
        echo "$name: FAILED"
        return 1
    fi
}

mkdir -p "$build/findings"
export -f run_one
export build seconds
# shellcheck disable=SC2016 # the inner shell expands it
find "$(dirname "$0")" -name "fuzz_${3:-*}.c" -printf '%f\n' | sed 's/\.c$//' | sort |
    xargs -P "${MOONROOM_FUZZ_JOBS:-$(nproc)}" -n 1 bash -c 'run_one "$1"' run_one
