# shellcheck shell=bash
# Fresh Debian roots, made from this machine's own mirror. They need root.

roots=$(mktemp -d)
chmod 755 "$roots"
trap 'rm -rf --one-file-system "$roots"' EXIT

# make_root SUITE VARIANT [MMDEBSTRAP OPTIONS]
make_root() {
    local mirror
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    mmdebstrap --quiet "--variant=$2" "${@:3}" "$1" "$roots/$1" ${mirror:+"$mirror"}
}

# in_root SUITE COMMAND...: its mounts and its processes end with it.
in_root() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --pid --fork --kill-child sh -ec '
        mount --rbind "$0" "$0"
        mount --rbind /dev "$0/dev"
        mount -t proc proc "$0/proc"
        exec chroot "$0" env -u DISPLAY -u WAYLAND_DISPLAY HOME=/root LANG=C.UTF-8 \
            PATH=/usr/sbin:/usr/bin "$@"' "$roots/$1" "${@:2}"
}
