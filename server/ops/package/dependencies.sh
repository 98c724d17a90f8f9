# shellcheck shell=bash disable=SC2034 # dev uses the lists
# What each of dev's jobs needs, by Debian's names, and how it is installed.

BUILD_PACKAGES=(build-essential cmake ninja-build pkg-config)
ROOM_LIBRARIES=(libenet-dev libcjson-dev libuv1-dev libsodium-dev libzstd-dev libxxhash-dev
    libutf8proc-dev zlib1g-dev libmicrohttpd-dev libwslay-dev libmd-dev libcurl4-openssl-dev
    libqrencode-dev libminiupnpc-dev libnatpmp-dev)
SERVER_PACKAGES=("${BUILD_PACKAGES[@]}" "${ROOM_LIBRARIES[@]}" libcglm-dev
    libmeshoptimizer-dev libdraco-dev libassimp-dev libpng-dev libturbojpeg0-dev libwebp-dev
    libzip-dev libstb-dev)
CLIENT_PACKAGES=(libsdl2-dev libsdl2-ttf-dev libepoxy-dev libfontconfig-dev libgl1-mesa-dri libegl1
    libegl-mesa0 fonts-wqy-microhei)
PAGE_PACKAGES=("${BUILD_PACKAGES[@]}" emscripten dpkg-dev libcglm-dev libxxhash-dev)
PACKAGING_PACKAGES=(dpkg-dev file)
TEST_PACKAGES=("${SERVER_PACKAGES[@]}" "${CLIENT_PACKAGES[@]}" "${PACKAGING_PACKAGES[@]}"
    libcmocka-dev git python3 python3-dissononce python3-yaml xvfb xauth xdotool iproute2
    zbar-tools caddy)
CLANG_PACKAGES=(clang libclang-rt-dev llvm)
WINDOWS_PACKAGES=("${BUILD_PACKAGES[@]}" g++-mingw-w64-x86-64-posix dpkg-dev python3
    libcglm-dev libstb-dev libutfcpp-dev libzip-dev librsvg2-bin icoutils)

# What a package is called by its makers, where taking off "lib" and "-dev" does not say.
declare -A UPSTREAM_NAMES=(
    [build-essential]="C and C++ compilers" [ninja-build]=ninja [libuv1-dev]=libuv
    [libsodium-dev]=libsodium [zlib1g-dev]=zlib [libmicrohttpd-dev]=libmicrohttpd [libmd-dev]=libmd
    [libcurl4-openssl-dev]=libcurl [libnatpmp-dev]=libnatpmp [libpng-dev]=libpng
    [libturbojpeg0-dev]=libjpeg-turbo [libwebp-dev]=libwebp [libzip-dev]=libzip [libsdl2-dev]=SDL2
    [libsdl2-ttf-dev]=SDL2_ttf [libepoxy-dev]=libepoxy [libgl1-mesa-dri]="an OpenGL 3.3 driver"
    [libegl1]="" [libegl-mesa0]="" [fonts-wqy-microhei]="a Chinese font" [dpkg-dev]=""
    [libclang-rt-dev]=compiler-rt
)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

list_for_another_system() {
    local package name names=
    for package; do
        name=${package#lib}
        name=${UPSTREAM_NAMES[$package]-${name%-dev}}
        names+=${name:+${names:+, }$name}
    done
    echo "This system has no apt. Install these yourself, the libraries with their headers: $names." |
        fold -s >&2
}

# need PACKAGE...
need() {
    has_apt || { list_for_another_system "$@" && return; }
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${as_root[*]:+through sudo }with apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
