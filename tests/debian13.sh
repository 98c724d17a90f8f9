#!/usr/bin/env bash
# Usage: tests/debian13.sh [DEV COMMAND]
# Does in a fresh Debian 13 root what a newcomer would, with the last commit: ./dev play, then
# ./dev test.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/debian_root.sh
source tests/debian_root.sh

make_root trixie apt --include=ca-certificates
git clone --quiet --no-hardlinks . "$roots/trixie/root/moonroom"
# npm must trust there whom it trusts here.
cp -L /etc/ssl/certs/ca-certificates.crt "$roots/trixie/root/trusted.crt"
dev() {
    in_root trixie env NODE_EXTRA_CA_CERTS=/root/trusted.crt /root/moonroom/dev "$@"
}
if (($#)); then
    dev "$@"
else
    dev play
    dev test
fi
