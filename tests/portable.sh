#!/usr/bin/env bash
# Usage: tests/portable.sh ARCHIVE
# Unpacks the server's archive in Debian 12 and 13 roots with nothing installed, and there bakes a
# level, hosts it, plays on it with bots and verifies the recording.
set -euo pipefail
# shellcheck source=tests/debian_root.sh
source "$(dirname "$0")/debian_root.sh"

play() {
    cd /root
    PATH=$(echo /opt/moonroom-server-*/bin):$PATH
    # Reading UTF-16 needs a converter, and the root's own are gone.
    printf 'v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 4 3 2\n' >floor.txt
    iconv -t UTF-16 floor.txt >地板.obj
    rm -r /usr/lib/*/gconv
    moonroom-server host --bind 127.0.0.1 --port 0 --level 地板.obj --record room.mrec --json >output &
    until [[ -s output ]]; do kill -0 $! && sleep 0.1; done
    port=$(sed -n 's/.*"listening","port":\([0-9]*\).*/\1/p' output)
    moonroom-ctl bots "localhost:$port" --count 3 --seconds 8 --play
    kill $!
    wait $!
    moonroom-server replay room.mrec
}

for suite in bookworm trixie; do
    make_root $suite essential
    echo "127.0.0.1 localhost" >"$roots/$suite/etc/hosts"
    tar -xf "$1" -C "$roots/$suite/opt"
    in_root $suite bash -ec "$(declare -f play); play"
    echo "The archive works in a bare $suite."
done
