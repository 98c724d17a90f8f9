#!/bin/bash
# Verifies one recording with the server as built by several compilers and for another processor, at
# each SIMD width. Usage: tests/matrix.sh [FILE.mrec]; by default, the newest pinned recording.
# Needs clang, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user, on x86-64 Debian.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath -m "${MOONROOM_BUILD:-$source_dir/build}/matrix")
recording=${1:-$(printf '%s\n' "$source_dir"/tests/fixtures/revision-*.mrec | sort -V | tail -n 1)}
arm_root=$work/arm64-root
# shellcheck source=server/ops/package/dependencies.sh
source "$source_dir/server/ops/package/dependencies.sh"
arm_packages=("${ROOM_LIBRARIES[@]}" libcglm-dev)
first_hash=

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; return 1; }
}

# Adding the architecture to the system's own apt would upgrade its libc, so this keeps a private
# state and only unpacks.
fetch_arm_libraries() {
    local state=$work/apt package
    [[ $(cat "$arm_root/packages" 2>/dev/null) == "${arm_packages[*]}" ]] && return
    rm -rf "$state" "$arm_root"
    mkdir -p "$state/lists/partial" "$state/archives/partial" "$arm_root"
    touch "$state/status"
    local apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state"
               -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state"
               -o Acquire::Languages=none -o Acquire::Retries=3)
    # An unrelated source may fail to update; the download says whether it mattered.
    quietly "${apt[@]}" update || true
    quietly "${apt[@]}" install --download-only --no-install-recommends --yes "${arm_packages[@]}"
    for package in "$state"/archives/lib*.deb "$state"/archives/{nettle,zlib}*.deb; do
        dpkg -x "$package" "$arm_root"
    done
    rm -rf "$state"
    echo "${arm_packages[*]}" >"$arm_root/packages"
}

# build NAME COMPILER FLAGS [CMAKE OPTIONS]
build() {
    local options=(-DCMAKE_BUILD_TYPE=None "-DCMAKE_C_COMPILER=$2" "-DCMAKE_C_FLAGS=$3" "${@:4}"
                   -DMOONROOM_{CLIENT,IMPORTER,TESTS}"=OFF")
    # A cached -march=native object may be for another machine's processor.
    if command -v ccache >/dev/null && [[ $3 != *native* ]]; then
        options+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache)
    fi
    quietly cmake -S "$source_dir" -B "$work/$1" -G Ninja "${options[@]}"
    quietly cmake --build "$work/$1" --target moonroom-server --parallel "$(nproc)"
}

# verify NAME WIDTHS [EMULATOR...]
verify() {
    local width line
    for width in $2; do
        line=$(MOONROOM_SIMD=$width "${@:3}" "$work/$1/bin/moonroom-server" replay "$recording" | sed -n 1p)
        printf '%-14s %s\n' "$1" "$line"
        if [[ $line != *"on the $width path"* || ${line##* } != "${first_hash:=${line##* }}" ]]; then
            echo "Expected the $width path, and the hash $first_hash." >&2
            return 1
        fi
    done
}

mkdir -p "$work"
widths="scalar sse2"
if grep -qw avx2 /proc/cpuinfo && grep -qw bmi1 /proc/cpuinfo && grep -qw bmi2 /proc/cpuinfo; then
    widths+=" avx2"
else
    echo "This processor lacks AVX2 or BMI2, so that width is not checked." >&2
fi

build gcc-O0 gcc -O0
verify gcc-O0 "$widths"
build gcc-O3-native gcc "-O3 -march=native"
verify gcc-O3-native "$widths"
build clang-O2 clang -O2
verify clang-O2 "$widths"

fetch_arm_libraries
arm_libraries=$arm_root/usr/lib/aarch64-linux-gnu
PKG_CONFIG_LIBDIR=$arm_libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$arm_root \
    build arm64 aarch64-linux-gnu-gcc -O2 -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_SYSROOT=$arm_root"
verify arm64 "scalar neon" qemu-aarch64 -L "$arm_root"
echo "Every build and width agrees."
