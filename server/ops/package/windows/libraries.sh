#!/usr/bin/env bash
# Usage: libraries.sh FOLDER [--headers]
# Builds what Moonroom needs of each library for Windows, statically, from Debian's sources. FOLDER
# gets include/, lib/ and licences/. A library is built again only when its recipe changes.
# With --headers the libraries are left empty, which is enough to check that our code compiles.
# shellcheck disable=SC2317 # the recipes are called by name
set -euo pipefail
shopt -s globstar extglob
here=$(dirname "$(readlink -f "$0")")
mkdir -p "$1"/{include,lib/pkgconfig,licences,recipes}
prefix=$(readlink -f "$1")
sources=${XDG_CACHE_HOME:-$HOME/.cache}/moonroom/sources
work=$prefix/work
headers_only=${2:-}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
triple=x86_64-w64-mingw32
flags=(-O2 -w -DNDEBUG -ffp-contract=off -ffunction-sections "-I$prefix/include")

# Debian's source packages, each after those that it needs.
PACKAGES=(cjson utf8proc libuv1 xxhash libzstd libsodium cmocka enet zlib libmd wslay qrencode
    libnatpmp miniupnpc libmicrohttpd curl meshoptimizer libpng1.6 libjpeg-turbo libwebp libzip
    libsdl2 freetype libsdl2-ttf draco assimp)

# describe NAME LIBS [CFLAGS]: writes the file by which pkg-config finds a library.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: 0" "Libs: -L$prefix/lib $2" \
        "Cflags: -I$prefix/include ${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# headers FOLDER FILE...
headers() {
    install -D -m 644 -t "$prefix/include/$1" "${@:2}"
}

# skipped NAME: true, having made an empty library, when only headers are wanted.
skipped() {
    [[ $headers_only ]] && "$triple-ar" rcs "$prefix/lib/lib$1.a"
}

# archive NAME FLAG... -- FILE...: for a library that is quicker to compile than to configure.
archive() {
    skipped "$1" && return
    local name=$1 own=() file number=0
    while shift && [[ $1 != -- ]]; do
        own+=("$1")
    done
    for file in "${@:2}"; do
        printf '%s\0' "$file" -o "$work/$((++number)).o"
    done | xargs -0 -n 3 -P "$jobs" "$triple-gcc-posix" -c "${flags[@]}" "-I$work" "${own[@]}"
    rm -f "$prefix/lib/lib$name.a"
    "$triple-ar" rcs "$prefix/lib/lib$name.a" "$work"/*.o
}

# with_cmake NAME FILE OPTION...: makes the library FILE by its own build, and keeps it as NAME.
with_cmake() {
    skipped "$1" && return
    cmake -S . -B "$work" -G Ninja --toolchain "$here/toolchain.cmake" -Wno-dev \
        "-DMOONROOM_LIBRARIES=$prefix" -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=${flags[*]}" \
        "-DCMAKE_INSTALL_PREFIX=$prefix" -DBUILD_SHARED_LIBS=OFF "${@:3}"
    ninja -C "$work" -j "$jobs" "$2"
    cp "$work/$2" "$prefix/lib/lib$1.a"
}

# with_configure NAME FOLDER OPTION...: the same for a library that libtool makes in FOLDER.
with_configure() {
    skipped "$1" && return
    cp -a . "$work"
    (cd "$work" && ./configure "--host=$triple" "CC=$triple-gcc-posix" "CFLAGS=${flags[*]}" "${@:3}")
    make -C "$work/$2" -j "$jobs" {ACLOCAL,AUTOCONF,AUTOMAKE,AUTOHEADER}=: "lib$1.la"
    cp "$work/$2/.libs/lib$1.a" "$prefix/lib"
}

# shellcheck source=server/ops/package/windows/recipes.sh
source "$here/recipes.sh"

build() {
    local recipe=recipe_${1//[-.]/_} text
    text=$(declare -f "$recipe" && echo "${flags[*]}" && cat "${@:2}" </dev/null)
    [[ $text == "$(cat "$prefix/recipes/$1" 2>/dev/null)" ]] && return
    echo "Building $1 for Windows" >&2
    rm -rf "$work"
    mkdir "$work"
    exec 3>&2 # a recipe that fails exits while its output still goes to the log
    trap 'tail -n 40 "$prefix/log" >&3' EXIT
    "$recipe" >"$prefix/log" 2>&1
    trap - EXIT
    rm -rf "$work"
    echo "$text" >"$prefix/recipes/$1"
}

"$here/../debian_sources.sh" "$sources" "${PACKAGES[@]}"
# Some mirrors have only the makers' archive of this one.
UPSTREAM_ONLY=1 "$here/../debian_sources.sh" "$sources" libepoxy
cd "$sources/libepoxy"
build libepoxy
build iconv "$here"/iconv.[ch]
build from_this_system
for package in "${PACKAGES[@]}"; do
    cd "$sources/$package"
    build "$package"
    # cmocka is in the tests alone.
    [[ $package == cmocka ]] ||
        cp "$sources/$package/debian/copyright" "$prefix/licences/$package.txt"
done
