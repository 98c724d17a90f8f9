#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "common/platform/options.h"

#include <stdio.h>

#define PLAYER_HELP                                                                         \
    "\n\nPLAYER is a name, #SLOT, or at least 8 digits from the start of a key, as status " \
    "shows them."

typedef struct {
    const char *name;
    request_kind kind;
    const char *operand; /* NULL for none */
    const char *summary, *example;
} request_verb;

static const request_verb request_verbs[] = {
    {"kick", REQUEST_KICK, "PLAYER", "Sends a player out. They may join again." PLAYER_HELP,
     "Mallory"},
    {"ban", REQUEST_BAN, "PLAYER",
     "Sends a player out, and keeps their key and their address out." PLAYER_HELP, "'#3'"},
    {"unban", REQUEST_UNBAN, "PLAYER", "Lets a banned player in again." PLAYER_HELP, "9f2c41d7"},
    {"mute", REQUEST_MUTE, "PLAYER", "Stops a player's chat." PLAYER_HELP, "Mallory"},
    {"unmute", REQUEST_UNMUTE, "PLAYER", "Lets a player chat again." PLAYER_HELP, "Mallory"},
    {"lock", REQUEST_LOCK, NULL, "Admits nobody new but administrators.", ""},
    {"unlock", REQUEST_UNLOCK, NULL, "Admits players again.", ""},
    {"say", REQUEST_SAY, "TEXT", "Shows a notice to everyone in the room.", "Mooncakes at nine"},
};

typedef struct {
    const char *config_path;
    bool json;
} request_flags;

static bool parse(command_line line, int argc, char **argv, request_flags *flags,
                  parsed_arguments *parsed)
{
    const option options[] = {
        SECRETS_OPTION(flags->config_path),
        {"--json", NULL, "print the room's answer as JSON", .flag = &flags->json},
        {0},
    };
    line.options = options;
    return options_parse(&line, argc, argv, parsed);
}

static int ask(const char *address, request_kind kind, const char *text, const request_flags *flags)
{
    error_info error;
    room_secrets secrets;
    if (!secrets_load_admin(flags->config_path, &secrets, &error))
        return error_report(&error);
    session *console = console_open(address, &secrets, NULL, &error);
    if (!console)
        return error_report(&error);

    request_answer answer;
    bool done = console_await(console, session_request(console, kind, text), &answer, &error);
    session_destroy(console);
    if (!done)
        return error_report(&error);
    console_print_answer(&answer, flags->json);
    return EXIT_DONE;
}

int request_command(int argc, char **argv)
{
    const request_verb *command = request_verbs;
    while (strcmp(command->name, argv[0]) != 0)
        command++;
    char program[32], arguments[32], example[96];
    snprintf(program, sizeof program, "moonroom-ctl %s", command->name);
    snprintf(arguments, sizeof arguments, "ADDRESS %s", command->operand ? command->operand : "");
    snprintf(example, sizeof example, "%s 192.168.1.20 %s", program, command->example);
    text_trim(arguments);
    text_trim(example);

    command_line line = {program,
                         arguments,
                         command->summary,
                         example,
                         .arguments_min = command->operand ? 2 : 1,
                         .arguments_max = command->operand ? OPTIONS_ARGUMENTS_MAX : 1};
    request_flags flags = {0};
    parsed_arguments parsed;
    if (!parse(line, argc, argv, &flags, &parsed))
        return parsed.exit_status;

    /* A name or a notice may be typed without quotes. */
    byte_buffer words = {0};
    for (uint32_t i = 1; i < parsed.count; i++)
        bytes_printf(&words, i > 1 ? " %s" : "%s", parsed.arguments[i]);
    int status = words.size < CHAT_BYTES
                     ? ask(parsed.arguments[0], command->kind, (char *)words.data, &flags)
                     : options_usage_error(program, "%s is %zu bytes long, and the limit is %d",
                                           command->operand, words.size, CHAT_BYTES - 1);
    bytes_free(&words);
    return status;
}

int game_command(int argc, char **argv)
{
    static const char *const verbs[] = {"start", "pause", "resume", "stop", NULL};
    static const request_kind kinds[] = {REQUEST_GAME_START, REQUEST_GAME_PAUSE,
                                         REQUEST_GAME_RESUME, REQUEST_GAME_STOP};
    command_line line = {"moonroom-ctl game",
                         "ADDRESS start|pause|resume|stop",
                         "Runs the game of Bo Bing for the players who are seated.",
                         "moonroom-ctl game 192.168.1.20 start",
                         .arguments_min = 2,
                         .arguments_max = 2};
    request_flags flags = {0};
    parsed_arguments parsed;
    if (!parse(line, argc, argv, &flags, &parsed))
        return parsed.exit_status;

    /* The verb may also come first. */
    for (uint32_t at = 2; at-- > 0;) {
        int verb = text_choice(parsed.arguments[at], verbs);
        if (verb >= 0)
            return ask(parsed.arguments[1 - at], kinds[verb], NULL, &flags);
    }
    return options_usage_error(line.program, "expected start, pause, resume or stop, not \"%s\"",
                               parsed.arguments[1]);
}
