#!/bin/sh
# manual_page.sh PROGRAM OUT.1.gz: writes a manual page from the program's own --help, so that the
# two cannot disagree.
set -eu
program=$1
name=$(basename "$program")

# $1 is the macro for the help's own headings.
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/" | awk -v heading="$1" '
        /^Usage: / { print heading " Synopsis\n.B " substr($0, 8) "\n" heading " Description"; next }
        /^$/ { if (blank++) print ".PP"; next }
        /^(Commands|Options|Examples)/ {
            sub(/[,:].*/, ""); part = $0; blank = 0; print heading " " $0; next }
        part == "Examples" { sub(/^ +/, ""); print ".EX\n" $0 "\n.EE"; next }
        part && match(substr($0, 3), /  +/) {
            print ".TP\n\\fB" substr($0, 3, RSTART - 1) "\\fP\n" substr($0, 2 + RSTART + RLENGTH)
            next }
        { print }'
}

help=$("$program" --help)
{
    printf '.TH %s 1 "" "%s" "Moonroom manual"\n' "$name" "$("$program" --version)"
    printf '.SH NAME\n%s \\- %s\n' "$name" "$(printf '%s\n' "$help" | sed -n 3p)"
    printf '%s\n' "$help" | to_roff .SH | awk '/^\.SH/ { $0 = toupper($0) } { print }'
    for command in $(printf '%s\n' "$help" | awk '/^Commands/, /^$/ { if (/^  /) print $1 }'); do
        printf '.SH "COMMAND: %s"\n' "$command"
        "$program" "$command" --help | to_roff .SS
    done
    cat <<'END'
.SH ENVIRONMENT
.TP
.B MOONROOM_PASSWORD
The room's password.
.TP
.B MOONROOM_ADMIN_TOKEN
The administrator's token.
.SH EXIT STATUS
0 when done, 1 when the input or the operation failed, and 2 for wrong usage.
.SH SEE ALSO
.BR moonroom\-server (1),
.BR moonroom\-client (1),
.BR moonroom\-ctl (1),
.BR moonroom\-import (1),
and the manual in share/doc/moonroom\-server.
END
} | gzip -9n >"$2"
