#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/base/json.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/stop.h"

/* Kinds without a name are not printed. */
static const char *const event_ids[EVENT_KIND_COUNT] = {
    [EVENT_JOINED] = "joined",
    [EVENT_LEFT] = "left",
    [EVENT_CHAT] = "chat",
    [EVENT_NOTICE] = "notice",
    [EVENT_LEVEL_CHANGED] = "level_changed",
    [EVENT_SAT] = "sat",
    [EVENT_STOOD] = "stood",
    [EVENT_GAME_STARTED] = "game_started",
    [EVENT_GAME_PAUSED] = "game_paused",
    [EVENT_GAME_RESUMED] = "game_resumed",
    [EVENT_GAME_ENDED] = "game_ended",
    [EVENT_TURN] = "turn",
    [EVENT_TURN_SKIPPED] = "turn_skipped",
    [EVENT_RESULT] = "throw",
    [EVENT_CHEER] = "cheer",
    [EVENT_SEAT_TAKEN_OVER] = "seat_taken_over",
    [EVENT_SETTINGS_CHANGED] = "settings_changed",
    [EVENT_FINAL_SOON] = "final_soon",
    [EVENT_STAND_IN] = "stand_in",
};

static cJSON *start_line(const char *id, uint32_t tick)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "event", id);
    cJSON_AddNumberToObject(line, "tick", tick);
    return line;
}

static void add_result(cJSON *line, const throw_result *result)
{
    bool scored = result->outcome == THROW_SCORED;
    cJSON_AddNumberToObject(line, "game", result->game);
    cJSON_AddStringToObject(line, "outcome", throw_outcome_ids[result->outcome]);
    cJSON *faces = cJSON_AddArrayToObject(line, "faces");
    for (uint32_t die = 0; scored && die < DICE_COUNT; die++)
        cJSON_AddItemToArray(faces, cJSON_CreateNumber(result->faces[die]));
    cJSON_AddItemToObject(line, "rank",
                          scored ? cJSON_CreateString(rank_ids[result->rank]) : cJSON_CreateNull());
    cJSON *prizes = cJSON_AddObjectToObject(line, "prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (result->prizes[tier] > 0)
            cJSON_AddNumberToObject(prizes, tier_ids[tier], result->prizes[tier]);
    cJSON_AddBoolToObject(line, "takes_title", result->takes_title);
    cJSON_AddNumberToObject(line, "witnesses", result->origin.witness_count);
    cJSON_AddNumberToObject(line, "passed_over", result->origin.passed_over_count);
}

static void print_event(const session *console, const room_event *event)
{
    if (!event_ids[event->kind])
        return;
    cJSON *line = start_line(event_ids[event->kind], event->tick);
    if (event_is_at_table(event->kind))
        cJSON_AddNumberToObject(line, "table", event->table + 1);
    const char *player = event->kind == EVENT_RESULT ? event->result.player.name : event->name;
    if (player[0])
        cJSON_AddStringToObject(line, "player", player);

    game_code code;
    char code_text[GAME_CODE_TEXT_BYTES];
    if (event->kind == EVENT_RESULT) {
        add_result(line, &event->result);
    } else if (event->kind == EVENT_CHAT || event->kind == EVENT_NOTICE) {
        cJSON_AddStringToObject(line, "text", event->text);
    } else if (event->kind == EVENT_CHEER) {
        cJSON_AddStringToObject(line, "cheer", cheer_ids[event->cheer]);
    } else if (event->kind == EVENT_FINAL_SOON) {
        cJSON_AddNumberToObject(line, "final_tick", event->final_tick);
    } else if (event->kind == EVENT_GAME_ENDED && session_game_code(console, event->table, &code)) {
        game_code_format(&code, code_text);
        cJSON_AddStringToObject(line, "code", code_text);
    }
    json_print_line(stdout, line);
}

static void print_alarm(const throw_check *check, uint32_t tick)
{
    cJSON *line = start_line("alarm", tick);
    cJSON_AddNumberToObject(line, "table", check->table + 1);
    cJSON_AddStringToObject(line, "player", check->thrower);
    cJSON_AddStringToObject(line, "verdict", check_verdict_ids[check->verdict]);
    if (check->fault)
        cJSON_AddStringToObject(line, "text", check_fault_text(check->fault));
    json_print_line(stdout, line);
}

static bool print_events(session *console, uint32_t *reconnections, error_info *error)
{
    uint32_t tick = session_get_status(console)->tick;
    if (session_statistics(console).reconnections != *reconnections) {
        ++*reconnections;
        json_print_line(stdout, start_line("reconnected", tick));
    }
    for (room_event event; session_next_event(console, &event);)
        print_event(console, &event);
    for (throw_check check; session_next_alarm(console, &check);)
        print_alarm(&check, tick);
    return fflush(stdout) == 0 || error_set(error, "standard output can no longer be written");
}

/* Being interrupted, and the room closing, are ordinary ends. */
static bool watch(session *console, double seconds, error_info *error)
{
    if (!console_follow_all(console, error))
        return false;
    log_info("watching %s", session_get_status(console)->room_name);
    uint64_t end_ns = clock_now_ns() + (uint64_t)(seconds * (double)SECOND_NS);
    uint32_t reconnections = 0;
    bool connected = true;
    while (connected && (seconds == 0 || clock_now_ns() < end_ns)) {
        connected = console_step(console, error);
        if (!print_events(console, &reconnections, error))
            return false;
    }
    return connected || stop_requested() || session_get_status(console)->failure == FAILURE_CLOSED;
}

int watch_command(int argc, char **argv)
{
    const char *config_path = NULL;
    double seconds = 0;
    bool json = false;
    const option options[] = {
        {"--seconds", "S", "how long to watch (default: until Ctrl+C, or the room closes)",
         .number = &seconds, .min = 0.01, .max = 1e8},
        SECRETS_OPTION(config_path),
        {"--json", NULL, "changes nothing: it always prints JSON", .flag = &json},
        {0},
    };
    const command_line line = {
        "moonroom-ctl watch",
        "ADDRESS",
        "Prints a JSON line for each event at every table: throws, turns, games and arrivals. A\n"
        "throw whose proof does not hold, or that is voided, also gets an \"alarm\".",
        "moonroom-ctl watch localhost --seconds 60\n"
        "moonroom-ctl watch 192.168.1.20 | jq 'select(.event == \"throw\")'",
        options,
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    stop_catch(STOP_REPEAT_KILLS);
    session *console = console_open_as(parsed.arguments[0], config_path, NEEDS_NO_TOKEN, &error);
    bool watched = console && watch(console, seconds, &error);
    session_destroy(console);
    return watched ? EXIT_DONE : error_report(&error);
}
