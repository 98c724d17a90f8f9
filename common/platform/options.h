/* Command lines, read from a table that also writes --help. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { OPTIONS_ARGUMENTS_MAX = 64 };

/* Set one of the outputs; an option that is absent leaves it alone. */
typedef struct {
    const char *name;  /* "--port" or "-o" */
    const char *value; /* "N" in the help; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    uint32_t *count;  /* from min to max */
    double *number;   /* from min to max */
    double *time_s;   /* seconds or H:MM:SS, up to max */
    uint64_t *serial; /* any 64-bit value */
    uint32_t *choice; /* an index into `choices` */
    const char *const *choices;
    double min, max;
    bool *given; /* optional */
} option;

typedef struct {
    const char *program;   /* "moonroom-server sim" */
    const char *arguments; /* "SCRIPT.json"; may be NULL */
    const char *summary;
    const char *examples;  /* one a line */
    const option *options; /* ends with an entry that has no name; may be NULL */
    uint32_t arguments_min, arguments_max;
} command_line;

typedef struct {
    const char *arguments[OPTIONS_ARGUMENTS_MAX];
    uint32_t count;
    int exit_status; /* when options_parse returns false */
} parsed_arguments;

/* Reads argv[1..]. Returns false when the program should exit with parsed->exit_status: after
 * --help or --version, or a usage error, which it has printed. */
bool options_parse(const command_line *line, int argc, char **argv, parsed_arguments *parsed);

/* Prints a usage error with a pointer to --help, and returns EXIT_USAGE. */
int options_usage_error(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

typedef struct {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv); /* argv[0] is the subcommand's name */
} subcommand;

/* The main function of a program made of subcommands. `commands` ends with a nameless entry. */
int options_dispatch(const command_line *line, const subcommand *commands, int argc, char **argv);
