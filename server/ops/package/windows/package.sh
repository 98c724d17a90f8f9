#!/usr/bin/env bash
# Usage: package.sh BUILD LIBRARIES OUT
# Puts the zip and the installer of a Windows build in the folder OUT.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
top=$here/../../../..
build=$(readlink -f "$1")
mkdir -p "$3"
out=$(readlink -f "$3")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=moonroom-$version-windows-x64
files=$build/$name

rm -rf "$files" "$out/$name.zip"
mkdir "$files"
install -s --strip-program=x86_64-w64-mingw32-strip "$build"/bin/moonroom-{client,server,import,ctl}.exe \
    "$files"
cp -r "$top"/{README.md,README.zh.md,docs} "$2/licences" "$files"
cp -rL /usr/share/common-licenses "$files/licences"
cp "$top/LICENSE" "$files/LICENSE.txt"
cp "$here/start-here.txt" "$files"
(cd "$build" && zip -qr "$out/$name.zip" "$name")

# shellcheck disable=SC2016 # NSIS expands it
find "$files" -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
    -printf ' "$INSTDIR/%P"\n' | tr / '\134' >"$build/installed.nsh"
makensis -V2 "-DVERSION=$version" "-DFILES=$files" "-DINSTALLED=$build/installed.nsh" \
    "-DICON=$build/moonroom.ico" "-DOUT=$out/$name-setup.exe" "$here/installer.nsi"
ls "$out/$name"{.zip,-setup.exe}
