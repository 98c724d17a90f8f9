#!/usr/bin/env bash
# Usage: build.sh FOLDER
# Builds the page in FOLDER, once `npm ci` has run here. The files to serve end up in FOLDER/dist.
set -euo pipefail
mkdir -p "$1/dist"
out=$(readlink -f "$1")
cd "$(dirname "$0")"

sources=${XDG_CACHE_HOME:-$HOME/.cache}/moonroom/sources
../../server/ops/package/debian_sources.sh "$sources" cjson libsodium libzstd qrencode utf8proc

# Debian's emscripten looks here for the Node modules that it needs.
export NODE_PATH=/usr/share/nodejs
[[ -f $out/wasm/build.ninja ]] ||
    emcmake cmake -S wasm -B "$out/wasm" -G Ninja --log-level=WARNING \
        "-DMOONROOM_SOURCES=$sources" >/dev/null
cmake --build "$out/wasm" --parallel "$(nproc)"

node bundle.js "$out"
cp -u index.html "$out"/wasm/*.wasm "$out/dist"
cp -u ../../server/ops/package/moonroom.svg "$out/dist/icon.svg"
