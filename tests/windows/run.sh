#!/usr/bin/env bash
# Usage: run.sh LINUX_BUILD WINDOWS_BUILD [CTEST OPTIONS]
# Runs the C tests and test_package.py under Wine, with a screen and a Wine prefix of their own.
set -euo pipefail
[[ ${UNDER_XVFB:-} ]] || UNDER_XVFB=1 exec xvfb-run -a -s "-screen 0 1280x800x24" "$0" "$@"
MOONROOM_BUILD=$(readlink -f "$1")
MOONROOM_WINDOWS_BUILD=$(readlink -f "$2")
export MOONROOM_BUILD MOONROOM_WINDOWS_BUILD
export WINEPREFIX=$MOONROOM_WINDOWS_BUILD/wine WINEDEBUG=-all LANG=C.UTF-8 LC_ALL=
# No .NET, no browser, and no entries in the Linux desktop's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Wine's services would otherwise hold the output of the first program that started them.
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wine wineboot --init &>"$WINEPREFIX.log"

ctest --test-dir "$MOONROOM_WINDOWS_BUILD" --parallel "$(nproc)" --output-on-failure \
    --no-tests=error "${@:3}"
