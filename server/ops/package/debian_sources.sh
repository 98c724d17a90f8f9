#!/usr/bin/env bash
# Usage: debian_sources.sh FOLDER PACKAGE...
# Unpacks each Debian source package that is not there yet, with Debian's patches, as
# FOLDER/PACKAGE. It asks the machine's own mirrors, and changes nothing of apt's state.
# With UPSTREAM_ONLY set, it takes only the makers' own archive from the package.
set -euo pipefail
mkdir -p "$1"
folder=$(readlink -f "$1")
shift

missing=()
for package; do
    [[ -d $folder/$package ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

work=$(mktemp -d "$folder/.fetch-XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache,parts}
# A mirror may have dropped a version that its list still names, so Debian 13's are listed too.
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' 'Origin: Debian' 'Component: main' |
    sed 'p; s/ bookworm/ trixie/' | sort -u >"$work/sources.list"
apt=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache"
    -o "APT::Sandbox::User=$(id -un)")
echo "Fetching from Debian the source of: ${missing[*]}" >&2
apt-get "${apt[@]}" update

# The oldest version that comes is the nearest to the machine's own library.
fetch() {
    local version
    for version in $(apt-cache "${apt[@]}" showsrc --only-source "$1" |
        sed -n 's/^Version: //p' | sort -uV); do
        rm -f ./*.dsc ./*.orig.tar.*
        apt-get "${apt[@]}" source --download-only --only-source ${UPSTREAM_ONLY:+--tar-only} \
            "$1=$version" &>/dev/null && return
    done
    echo "No version of Debian's source package $1 could be fetched." >&2
    return 1
}

cd "$work"
for package in "${missing[@]}"; do
    fetch "$package"
    if [[ ${UPSTREAM_ONLY:-} ]]; then
        tar -xf ./*.orig.tar.?z "--one-top-level=$package" --strip-components=1
    else
        dpkg-source --no-check -x ./*.dsc "$package" >/dev/null 2>&1
    fi
    mv "$package" "$folder"
done
