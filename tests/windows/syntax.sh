#!/usr/bin/env bash
# Usage: syntax.sh BUILD
# Runs each compilation of a build folder for Windows as far as its errors, and makes no code.
set -euo pipefail
cd "$1"
ninja -t commands | sed -n '/ -c /s/ -MD .* -c / -fsyntax-only /p' |
    while read -r command; do
        # A generated source is checked by the whole cross build.
        [[ ! -f ${command##* } ]] || printf '%s\0' "$command"
    done | xargs -0 -n 1 -P "$(nproc)" sh -c
echo "Everything compiles for Windows."
