#!/usr/bin/env bash
# Usage: build_released.sh FOLDER TARGETS [CMAKE OPTIONS]
# Builds the last release from this repository's history, in FOLDER. Exits with 77, which ctest
# counts as a skip, in a copy that has no history.
set -euo pipefail
release=7565ad3
repository=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"
folder=$(readlink -f "$1")

if [[ ! -f $folder/build.ninja ]]; then
    if ! git -C "$repository" cat-file -e "$release^{commit}" 2>/dev/null; then
        echo "This copy lacks the commit $release. Clone the repository with its whole history." >&2
        exit 77
    fi
    mkdir -p "$folder/source"
    git -C "$repository" archive "$release" | tar -x -C "$folder/source"
    # The release asks pkg-config for Draco, and Debian 13's answer has relative paths.
    printf '%s\n' "Name: draco" "Description: draco" "Version: 0" "Libs: -ldraco" >"$folder/draco.pc"
    PKG_CONFIG_PATH=$folder cmake -S "$folder/source" -B "$folder" -G Ninja --log-level=WARNING \
        "${@:3}" >/dev/null
fi
read -ra targets <<<"$2"
cmake --build "$folder" --parallel "$(nproc)" --target "${targets[@]}" >&2
