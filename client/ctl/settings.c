#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "common/platform/options.h"

#define KEPT UINT32_MAX

static const char *const no_yes[] = {"no", "yes", NULL};

/* Each number is KEPT, and each text NULL, unless its flag was given. */
typedef struct {
    const char *name, *prize, *label;
    uint32_t tables, sky, ranks, final, final_rounds, turn_s, time_limit_s;
    uint32_t pace, host_runs_games, recording_shared, prize_count;
} changes;

static uint32_t or_kept(uint32_t given, uint32_t kept)
{
    return given == KEPT ? kept : given;
}

/* By its id, or by its Chinese name. */
static int tier_named(const char *name)
{
    for (prize_tier tier = 0; tier < TIER_COUNT; tier++)
        if (strcmp(name, rank_chinese_name(tier_rank(tier), RANKS_XIAMEN)) == 0)
            return (int)tier;
    return text_choice(name, tier_ids);
}

static bool check_text(const char *flag, const char *text, size_t capacity, error_info *error)
{
    if (text && !text_is_clean(text, strlen(text)))
        return error_set(error, "%s holds a control code, or is not UTF-8", flag);
    return !text || strlen(text) < capacity ||
           error_set(error, "%s is longer than %u bytes", flag, (unsigned)capacity - 1);
}

static bool check(const changes *given, error_info *error)
{
    char tiers[128];
    text_list_choices(tiers, sizeof tiers, tier_ids);
    if (given->prize && tier_named(given->prize) < 0)
        return error_set(error, "--prize must be %s, not \"%s\"", tiers, given->prize);
    if ((given->prize != NULL) != (given->label || given->prize_count != KEPT))
        return error_set(error, "--prize goes with --count, --label or both");
    return check_text("--name", given->name, NAME_BYTES, error) &&
           check_text("--label", given->label, PRIZE_LABEL_BYTES, error);
}

static void apply(const changes *given, evening_settings *to)
{
    game_rules *rules = &to->rules;
    if (given->name)
        text_copy(to->name, NAME_BYTES, given->name);
    to->tables = (uint8_t)or_kept(given->tables, to->tables);
    to->sky = (uint8_t)or_kept(given->sky, to->sky);
    to->pace = or_kept(given->pace, to->pace);
    to->host_runs_games = or_kept(given->host_runs_games, to->host_runs_games);
    to->recording_shared = or_kept(given->recording_shared, to->recording_shared);
    rules->ranks = (uint8_t)or_kept(given->ranks, rules->ranks);
    rules->final = (uint8_t)or_kept(given->final, rules->final);
    rules->final_rounds = (uint8_t)or_kept(given->final_rounds, rules->final_rounds);
    rules->turn_s = or_kept(given->turn_s, rules->turn_s);
    rules->time_limit_s = or_kept(given->time_limit_s, rules->time_limit_s);
    if (!given->prize)
        return;
    int tier = tier_named(given->prize);
    rules->prize_counts[tier] = (uint16_t)or_kept(given->prize_count, rules->prize_counts[tier]);
    if (given->label)
        text_copy(rules->prize_labels[tier], PRIZE_LABEL_BYTES, given->label);
}

static void print_json(const evening_settings *settings)
{
    const game_rules *rules = &settings->rules;
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "name", settings->name);
    cJSON_AddNumberToObject(line, "tables", settings->tables);
    cJSON_AddStringToObject(line, "sky", sky_ids[settings->sky]);
    cJSON_AddBoolToObject(line, "pace", settings->pace);
    cJSON_AddBoolToObject(line, "host_runs_games", settings->host_runs_games);
    cJSON_AddBoolToObject(line, "share_recording", settings->recording_shared);
    cJSON_AddStringToObject(line, "rules", rank_table_ids[rules->ranks]);
    cJSON_AddStringToObject(line, "final", final_rule_ids[rules->final]);
    cJSON_AddNumberToObject(line, "final_rounds", game_final_rounds(rules));
    cJSON_AddNumberToObject(line, "turn_seconds", rules->turn_s);
    cJSON_AddNumberToObject(line, "time_limit_seconds", rules->time_limit_s);
    cJSON *prizes = cJSON_AddObjectToObject(line, "prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        cJSON *prize = cJSON_AddObjectToObject(prizes, tier_ids[tier]);
        cJSON_AddNumberToObject(prize, "count", rules->prize_counts[tier]);
        cJSON_AddStringToObject(prize, "label", rules->prize_labels[tier]);
    }
    json_print_line(stdout, line);
}

static void print_text(const evening_settings *settings)
{
    const game_rules *rules = &settings->rules;
    printf("Name             %s\n", settings->name);
    printf("Tables           %u\n", settings->tables);
    printf("Sky              %s\n", sky_ids[settings->sky]);
    printf("Pace             %s\n", no_yes[settings->pace]);
    printf("Host runs games  %s\n", no_yes[settings->host_runs_games]);
    printf("Share recording  %s\n", no_yes[settings->recording_shared]);
    printf("Rules            %s\n", rank_table_ids[rules->ranks]);
    printf("Final            %s\n", final_rule_ids[rules->final]);
    printf("Final rounds     %u\n", game_final_rounds(rules));
    printf("Turn             %u s\n", rules->turn_s);
    printf("Time limit       %u s\n", rules->time_limit_s);
    printf("\n%-10s  %5s  %s\n", "PRIZE", "COUNT", "LABEL");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        printf("%-10s  %5u  %s\n", tier_ids[tier], rules->prize_counts[tier],
               rules->prize_labels[tier]);
}

static int run(const char *address, const char *config_path, const changes *given, bool changing,
               bool json)
{
    error_info error;
    session *console =
        console_open_as(address, config_path, changing ? NEEDS_TOKEN : NEEDS_NO_TOKEN, &error);
    if (!console)
        return error_report(&error);
    request_message request = {
        .kind = REQUEST_CONFIGURE, .table = TABLE_ALL, .settings = *session_settings(console)};
    apply(given, &request.settings);
    request_answer answer = {0};
    bool done = !changing ||
                console_await(console, session_send_request(console, &request), &answer, &error);
    session_destroy(console);
    if (!done)
        return error_report(&error);
    if (changing)
        log_info("%s", answer.text);
    (json ? print_json : print_text)(&request.settings);
    return EXIT_DONE;
}

int settings_command(int argc, char **argv)
{
    const char *config_path = NULL;
    bool json = false, changing = false;
    changes given = {NULL, NULL, NULL, KEPT, KEPT, KEPT, KEPT,
                     KEPT, KEPT, KEPT, KEPT, KEPT, KEPT, KEPT};
    option options[] = {
        SECRETS_OPTION(config_path),
        {"--json", NULL, "print one JSON object", .flag = &json},
        {"--name", "TEXT", "the room's name", .text = &given.name},
        {"--tables", "N", "how many tables", .count = &given.tables, .min = 1, .max = TABLES_MAX},
        {"--sky", "day|dusk|night", "the time of day", .choice = &given.sky, .choices = sky_ids},
        {"--rules", "xiamen|simple", "the ranks", .choice = &given.ranks,
         .choices = rank_table_ids},
        {"--final", "first_champion|rounds", "how the final is decided", .choice = &given.final,
         .choices = final_rule_ids},
        {"--final-rounds", "N", "how many, under the second rule", .count = &given.final_rounds,
         .min = 1, .max = FINAL_ROUNDS_MAX},
        {"--turn-seconds", "S", "how long a turn may take; 0 for no limit", .count = &given.turn_s,
         .max = TURN_S_MAX},
        {"--time-limit-seconds", "S", "how long a game may take; 0 for no limit",
         .count = &given.time_limit_s, .max = TIME_LIMIT_S_MAX},
        {"--pace", "yes|no", "leave each result on view for a moment", .choice = &given.pace,
         .choices = no_yes},
        {"--host-runs-games", "yes|no", "keep guests from starting and pausing games",
         .choice = &given.host_runs_games, .choices = no_yes},
        {"--share-recording", "yes|no", "let guests download the recording",
         .choice = &given.recording_shared, .choices = no_yes},
        {"--prize", "TIER", "the prize that --count and --label change", .text = &given.prize},
        {"--count", "N", "how many of it each table has", .count = &given.prize_count,
         .max = PRIZES_PER_TIER_MAX},
        {"--label", "TEXT", "what it is", .text = &given.label},
        {0},
    };
    for (size_t i = 2; options[i].name; i++)
        options[i].given = &changing;
    const command_line line = {
        "moonroom-ctl settings",
        "ADDRESS",
        "Shows a running room's settings, after changing those that are given. Changing them "
        "needs\n"
        "MOONROOM_ADMIN_TOKEN. New rules and prizes hold from the next game.",
        "moonroom-ctl settings localhost\n"
        "moonroom-ctl settings localhost --tables 12 --host-runs-games yes\n"
        "moonroom-ctl settings localhost --prize champion --label 'A tea set'",
        options,
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    error_info error;
    if (!check(&given, &error))
        return options_usage_error(line.program, "%s", error.message);
    return run(parsed.arguments[0], config_path, &given, changing, json);
}
