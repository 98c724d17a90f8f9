#!/usr/bin/env bash
# Builds docker/Dockerfile with buildah, on a Debian root made from this machine's own apt sources so
# that no registry is needed. Then runs it, joins it with bots, and stops it as an engine would.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
chmod 755 "$work"
runner=

buildah() {
    command buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"
}

clean_up() {
    [[ -z $runner ]] || kill "$runner" 2>/dev/null || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

make_base() {
    local sources=/etc/apt/sources.list.d/debian.sources base
    [[ -f $sources ]] || sources=/etc/apt/sources.list
    mmdebstrap --quiet --variant=apt --include=ca-certificates "" "$work/root.tar" "$sources"
    base=$(buildah from scratch)
    buildah add --quiet "$base" "$work/root.tar" /
    buildah commit --quiet --rm "$base" moonroom-base
}

# The server is the deepest descendant of the buildah that started it.
descendant_of() {
    local child
    child=$(pgrep -P "$1" | head -n 1) || true
    if [[ $child ]]; then descendant_of "$child"; else echo "$1"; fi
}

make_base
buildah build --isolation chroot --pull-never --format docker --build-arg BASE=moonroom-base \
    -f docker/Dockerfile -t moonroom-server .
container=$(buildah from --pull-never moonroom-server)
mapfile -t entrypoint < <(buildah inspect --type image \
    --format '{{range .Docker.Config.Entrypoint}}{{println .}}{{end}}' moonroom-server | grep .)

run=(run --isolation chroot "$container" --)
buildah "${run[@]}" "${entrypoint[@]}" --bind 127.0.0.1 --port 0 --http-bind 127.0.0.1 \
    --http-port 0 --json >"$work/output" &
runner=$!
for _ in {1..300}; do
    [[ -s $work/output ]] || sleep 0.2
done
invite=$(sed -n 's/.*"invite":"\([^"]*\)".*/\1/p' "$work/output")
web=$(sed -n 's/.*"web":"\([^"#]*\)#[^"]*","web_port".*/\1/p' "$work/output")
curl --fail --silent --noproxy '*' "${web:?}" | grep -i '<!doctype html>'
http_port=$(sed -n 's/.*"http_port":\([0-9]*\).*/\1/p' "$work/output")
server=$(descendant_of "$runner")
[[ $(stat -c %u "/proc/$server") == 10001 ]]

HOME=$work build/bin/moonroom-ctl bots "$invite" --count 8 --seconds 10 --play
buildah "${run[@]}" moonroom-server health --http-port "$http_port"
kill -TERM "$server"
wait "$runner"
runner=
hash=$(sed -n 's/.*"stopped".*"hash":"\([^"]*\)".*/\1/p' "$work/output")
buildah "${run[@]}" sh -c 'cat /data/recordings/*.mrec' >"$work/room.mrec"
build/bin/moonroom-server replay "$work/room.mrec" --json | grep "\"${hash:?}\""
echo "The image ran as user 10001, served its page, took 8 bots, stopped cleanly, and its recording verifies."
