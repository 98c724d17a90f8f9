#include "common/platform/options.h"

#include "common/base/duration.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/platform/log.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { NAMES_MAX = 64, HELP_COLUMN = 30 };

int options_usage_error(const char *program, const char *format, ...)
{
    char cause[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    log_error("%s (see %s --help)", cause, program);
    return EXIT_USAGE;
}

static void print_entry(const char *name, const char *value, const char *help)
{
    int width = printf("  %s %s", name, value ? value : "");
    printf("%*s%s\n", MAX(HELP_COLUMN - width, 2), "", help);
}

static void print_help(const command_line *line, const subcommand *commands)
{
    const char *arguments = line->arguments ? line->arguments : commands ? "COMMAND" : "";
    printf("Usage: %s %s%s[OPTIONS]\n\n%s\n", line->program, arguments, *arguments ? " " : "",
           line->summary);
    if (commands)
        printf("\nCommands, each with its own --help:\n");
    for (const subcommand *c = commands; c && c->name; c++)
        print_entry(c->name, NULL, c->summary);
    printf("\nOptions:\n");
    for (const option *o = line->options; o && o->name; o++)
        print_entry(o->name, o->value, o->help);
    print_entry("--help", NULL, "show this help");
    print_entry("--version", NULL, "show the version");
    if (line->examples)
        printf("\nExamples:\n");
    for (const char *example = line->examples; example && *example;) {
        int length = (int)strcspn(example, "\n");
        printf("  %.*s\n", length, example);
        example += length + (example[length] != 0);
    }
}

static bool answer_question(const command_line *line, const subcommand *commands, const char *word)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_help(line, commands);
    else if (strcmp(word, "--version") == 0)
        printf("%.*s %s\n", (int)strcspn(line->program, " "), line->program, MOONROOM_VERSION);
    else
        return false;
    return true;
}

static const option *find_option(const command_line *line, const char *word, error_info *error)
{
    const char *names[NAMES_MAX] = {"--help", "--version"};
    size_t count = 2;
    char name[64];
    text_copy(name, MIN(sizeof name, strcspn(word, "=") + 1), word);
    for (const option *o = line->options; o && o->name; o++) {
        if (strcmp(o->name, name) == 0)
            return o;
        if (count < NAMES_MAX - 1)
            names[count++] = o->name;
    }
    error_format(error, "unknown option %s; did you mean %s?", name, text_nearest(name, names));
    return NULL;
}

static bool store_value(const option *o, const char *value, error_info *error)
{
    double number;
    if (o->text) {
        *o->text = value;
    } else if (o->serial) {
        if (!text_to_u64(value, o->serial))
            return error_set(error, "%s takes a whole number from 0 to 2^64 - 1, not \"%s\"",
                             o->name, value);
    } else if (o->time_s) {
        if (!duration_parse(value, &number) || number > o->max)
            return error_set(error, "%s takes seconds or H:MM:SS, up to %.10g seconds, not \"%s\"",
                             o->name, o->max, value);
        *o->time_s = number;
    } else if (o->choice) {
        char list[256];
        text_list_choices(list, sizeof list, o->choices);
        int index = text_choice(value, o->choices);
        if (index < 0)
            return error_set(error, "%s takes %s, not \"%s\"", o->name, list, value);
        *o->choice = (uint32_t)index;
    } else if (!text_to_number(value, &number) || number < o->min || number > o->max ||
               (o->count && number != floor(number))) {
        return error_set(error, "%s takes a %snumber from %.10g to %.10g, not \"%s\"", o->name,
                         o->count ? "whole " : "", o->min, o->max, value);
    } else if (o->count) {
        *o->count = (uint32_t)number;
    } else if (o->number) {
        *o->number = number;
    }
    return true;
}

/* Moves *at past the option's value, if that is a word of its own. */
static bool read_option(const command_line *line, int argc, char **argv, int *at, error_info *error)
{
    const option *o = find_option(line, argv[*at], error);
    if (!o)
        return false;
    const char *equals = strchr(argv[*at], '=');
    if (o->given)
        *o->given = true;
    if (o->flag) {
        *o->flag = true;
        return !equals || error_set(error, "%s takes no value", o->name);
    }
    if (equals)
        return store_value(o, equals + 1, error);
    if (*at + 1 == argc || strncmp(argv[*at + 1], "--", 2) == 0)
        return error_set(error, "%s needs a value: %s", o->name, o->value);
    return store_value(o, argv[++*at], error);
}

bool options_parse(const command_line *line, int argc, char **argv, parsed_arguments *parsed)
{
    *parsed = (parsed_arguments){.exit_status = EXIT_DONE};
    error_info error;
    bool ok = true, only_arguments = false;
    for (int at = 1; ok && at < argc; at++) {
        const char *word = argv[at];
        if (only_arguments || word[0] != '-' || !word[1]) {
            if (parsed->count < MIN(line->arguments_max, OPTIONS_ARGUMENTS_MAX))
                parsed->arguments[parsed->count++] = word;
            else
                ok = error_set(&error, "unexpected argument \"%s\"", word);
        } else if (strcmp(word, "--") == 0) {
            only_arguments = true;
        } else if (answer_question(line, NULL, word)) {
            return false;
        } else {
            ok = read_option(line, argc, argv, &at, &error);
        }
    }
    if (ok && parsed->count < line->arguments_min)
        ok = error_set(&error, "%s needs %s", line->program, line->arguments);
    if (!ok)
        parsed->exit_status = options_usage_error(line->program, "%s", error.message);
    return ok;
}

/* Results that never reached their file are a failure. */
static int finish_output(int status)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status != EXIT_DONE)
        return status;
    log_error("cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILED;
}

int options_dispatch(const command_line *line, const subcommand *commands, int argc, char **argv)
{
    if (argc > 1 && answer_question(line, commands, argv[1]))
        return EXIT_DONE;
    const char *names[NAMES_MAX] = {0};
    for (size_t i = 0; commands[i].name && i < NAMES_MAX - 1; i++) {
        if (argc > 1 && strcmp(commands[i].name, argv[1]) == 0)
            return finish_output(commands[i].run(argc - 1, argv + 1));
        names[i] = commands[i].name;
    }
    if (argc > 1)
        return options_usage_error(line->program, "unknown command \"%s\"; did you mean %s?",
                                   argv[1], text_nearest(argv[1], names));
    char list[512];
    text_list_choices(list, sizeof list, names);
    return options_usage_error(line->program, "name a command: %s", list);
}
