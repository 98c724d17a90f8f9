#!/bin/sh
# Runs the program of this name with the archive's own libraries, and none of the system's.
self=$(readlink -f "$0")
lib=${self%/*/*}/lib
name=${self##*/}
export GCONV_PATH="$lib/gconv"
exec "$lib/loaders/$name" --library-path "$lib" "$lib/programs/$name" "$@"
