#!/usr/bin/env bash
# Usage: portable.sh BUILD
# Packs the server's three programs with every library that they load, the C library and its loader
# included, as BUILD/packages/moonroom-server-VERSION-linux-x64.tar.gz.
set -euo pipefail
top=$(cd "$(dirname "$0")/../../.." && pwd)
build=$(readlink -f "$1")
name=moonroom-server-$("$build/bin/moonroom-server" --version | cut -d ' ' -f 2)-linux-x64
out=$build/packages/$name
loader=ld-linux-x86-64.so.2
rm -rf "$out"
mkdir -p "$out"/{bin,lib/{gconv,programs,loaders},licences}

# bundle FILE FOLDER: copies it, with the licence and the version of the package that it is from.
bundle() {
    local real package
    real=$(readlink -f "$1")
    install -m 755 "$1" "$2"
    package=$(dpkg-query -S "$real" 2>/dev/null || dpkg-query -S "${real#/usr}")
    package=${package%%:*}
    cp "/usr/share/doc/$package/copyright" "$out/licences/$package.txt"
    dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package" >>"$out/sources"
}

# A program finds the others beside what the system ran, which is the loader. The loader is run by
# a link with the program's name, so that this is the name in the list of processes.
bundle "/lib64/$loader" "$out/bin"
for program in moonroom-{server,import,ctl}; do
    install -s "$build/bin/$program" "$out/lib/programs"
    ln -s "../../bin/$loader" "$out/lib/loaders/$program"
    install "$top/server/ops/package/launcher.sh" "$out/bin/$program"
done
while read -r library; do
    bundle "$library" "$out/lib"
done < <(ldd "$out"/lib/programs/* | sed -n 's/.* => \(.*\) (.*/\1/p' | sort -u)

# The C library loads an encoding's converter when it is first asked for.
gconv=/usr/lib/x86_64-linux-gnu/gconv
cp -r "$gconv"/gconv-modules{,.d} "$gconv"/{UTF-16,UTF-32,CP1251,CP1252,CP932,GB18030,BIG5,UHC}.so \
    "$gconv/IBM437.so" "$out/lib/gconv"

cp -r "$top"/{LICENSE,README.md,README.zh.md,docs} "$out"
cp -rL /usr/share/common-licenses "$out/licences"
{
    echo "The libraries are Debian's, unchanged. Their sources are these, at snapshot.debian.org:"
    sort -u "$out/sources"
} >"$out/licences/SOURCES"
rm "$out/sources"
tar -czf "$out.tar.gz" -C "$build/packages" --owner=0 --group=0 "$name"
rm -rf "$out"
echo "$out.tar.gz"
