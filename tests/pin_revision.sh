#!/bin/bash
# Pins what the simulation does: records tests/fixtures/revision-N.mrec, with its results beside it.
# Run it after raising world_revision. Older revisions' files stay, for every release must open
# them; --replace records a revision again, which is right only until it has been released.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${MOONROOM_BUILD:-build}

cmake --build "$build" --target evening_tool moonroom-server >/dev/null
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pin=tests/fixtures/revision-$("$build/tests/evening_tool" "$scratch/new.mrec")

if [[ -e $pin.mrec && ${1:-} != --replace ]]; then
    echo "$pin.mrec exists. Raise the number in server/sim/world_revision.c first." >&2
    exit 1
fi
"$build/bin/moonroom-server" replay "$scratch/new.mrec" --results json >"$scratch/new.json"
mkdir -p tests/fixtures
mv "$scratch/new.mrec" "$pin.mrec"
mv "$scratch/new.json" "$pin.json"
echo "Pinned $pin.mrec"
