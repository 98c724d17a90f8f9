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

/* What a verb takes besides its operand. */
typedef enum { NO_OPTION, TABLE_OPTION, TABLE_NEEDED, ADDRESS_OPTION, FROM_NEEDED } verb_option;

typedef struct {
    const char *name;
    request_kind kind;
    const char *operand; /* NULL for none */
    const char *summary, *example;
    verb_option takes;
} request_verb;

static const request_verb request_verbs[] = {
    {"kick", REQUEST_KICK, "PLAYER", "Sends a player out. They may join again." PLAYER_HELP,
     "Mallory"},
    {"ban", REQUEST_BAN, "PLAYER",
     "Sends a player out, and keeps their key out, and their address unless others share "
     "it." PLAYER_HELP,
     "'#3'", ADDRESS_OPTION},
    {"unban", REQUEST_UNBAN, "PLAYER", "Lets a banned player in again." PLAYER_HELP, "9f2c41d7"},
    {"mute", REQUEST_MUTE, "PLAYER", "Stops a player's chat." PLAYER_HELP, "Mallory"},
    {"unmute", REQUEST_UNMUTE, "PLAYER", "Lets a player chat again." PLAYER_HELP, "Mallory"},
    {"lock", REQUEST_LOCK, NULL, "Admits nobody new but administrators.", ""},
    {"unlock", REQUEST_UNLOCK, NULL, "Admits players again.", ""},
    {"say", REQUEST_SAY, "TEXT", "Shows a notice to everyone in the room.", "Mooncakes at nine"},
    {"move", REQUEST_MOVE, "PLAYER",
     "Seats a player and their guests at a table, or else at the emptiest." PLAYER_HELP,
     "Mei --table 3", TABLE_OPTION},
    {"unseat", REQUEST_UNSEAT, "PLAYER", "Takes a player away from their table." PLAYER_HELP,
     "Mei"},
    {"stand-in", REQUEST_STAND_IN, "PLAYER",
     "Sends a player to the final in place of a table's champion." PLAYER_HELP, "Mei --table 3",
     TABLE_NEEDED},
    {"give-seat", REQUEST_GIVE_SEAT, "PLAYER",
     "Gives a player the seat, prizes and name of another, as after a change of "
     "device." PLAYER_HELP,
     "'#12' --from Mei", FROM_NEEDED},
    {"close", REQUEST_CLOSE, NULL, "Ends the room, as Ctrl+C in its terminal does.", ""},
};

typedef struct {
    const char *config_path, *from;
    uint32_t table; /* from 1; 0 for none */
    bool json, shared_address;
} request_flags;

static bool parse(command_line line, verb_option takes, int argc, char **argv, request_flags *flags,
                  parsed_arguments *parsed)
{
    const option table = {
        "--table", "N", "the table, from 1", .count = &flags->table, .min = 1, .max = TABLES_MAX};
    const option extras[] = {
        [TABLE_OPTION] = table,
        [TABLE_NEEDED] = table,
        [ADDRESS_OPTION] = {"--shared-address", NULL,
                            "keep their address out even if others in the room share it",
                            .flag = &flags->shared_address},
        [FROM_NEEDED] = {"--from", "PLAYER", "whose seat it is", .text = &flags->from},
    };
    const option options[] = {
        SECRETS_OPTION(flags->config_path),
        {"--json", NULL, "print the room's answer as JSON", .flag = &flags->json},
        extras[takes],
        {0},
    };
    line.options = options;
    if (!options_parse(&line, argc, argv, parsed))
        return false;
    if ((takes == TABLE_NEEDED && !flags->table) || (takes == FROM_NEEDED && !flags->from)) {
        parsed->exit_status = options_usage_error(line.program, "%s %s is needed",
                                                  extras[takes].name, extras[takes].value);
        return false;
    }
    return true;
}

static int ask(const char *address, request_kind kind, const char *text, const request_flags *flags)
{
    request_message request = {.kind = (uint8_t)kind,
                               .table = flags->table ? (uint8_t)(flags->table - 1) : TABLE_ALL,
                               .ban_shared_address = flags->shared_address};
    if (text)
        text_clean(request.text, sizeof request.text, text, strlen(text));
    if (flags->from)
        text_clean(request.seat_holder, NAME_BYTES, flags->from, strlen(flags->from));

    error_info error;
    session *console = console_open_as(address, flags->config_path, NEEDS_TOKEN, &error);
    if (!console)
        return error_report(&error);
    /* A room of the first release would take any table for its only one. */
    uint32_t tables = session_layout(console)->count;
    request_answer answer;
    bool done =
        (flags->table <= tables ||
         error_set(&error, "there is no table %u: the room has %u", flags->table, tables)) &&
        console_await(console, session_send_request(console, &request), &answer, &error);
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
    if (!parse(line, command->takes, argc, argv, &flags, &parsed))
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
    static const char *const verbs[] = {"start", "pause", "resume", "stop", "final", NULL};
    static const request_kind kinds[] = {REQUEST_GAME_START, REQUEST_GAME_PAUSE,
                                         REQUEST_GAME_RESUME, REQUEST_GAME_STOP, REQUEST_FINAL};
    command_line line = {
        "moonroom-ctl game",
        "ADDRESS start|pause|resume|stop|final",
        "Runs the game of Bo Bing at one table, or else at every table that has players.\n"
        "final stops every game, and seats the tables' champions at table 1 for the final.",
        "moonroom-ctl game 192.168.1.20 start\n"
        "moonroom-ctl game 192.168.1.20 pause --table 3",
        .arguments_min = 2,
        .arguments_max = 2};
    request_flags flags = {0};
    parsed_arguments parsed;
    if (!parse(line, TABLE_OPTION, argc, argv, &flags, &parsed))
        return parsed.exit_status;

    /* The verb may also come first. */
    for (uint32_t at = 2; at-- > 0;) {
        int verb = text_choice(parsed.arguments[at], verbs);
        if (verb >= 0 && kinds[verb] == REQUEST_FINAL && flags.table)
            return options_usage_error(line.program, "the final takes no --table");
        if (verb >= 0)
            return ask(parsed.arguments[1 - at], kinds[verb], NULL, &flags);
    }
    return options_usage_error(line.program,
                               "expected start, pause, resume, stop or final, not \"%s\"",
                               parsed.arguments[1]);
}
