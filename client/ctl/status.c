#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/base/json.h"
#include "common/platform/log.h"
#include "common/platform/options.h"

enum { HEX_TEXT_BYTES = 65, SHORT_HEX_DIGITS = 12 };

static void add_hex(cJSON *object, const char *key, const uint8_t bytes[32])
{
    char text[HEX_TEXT_BYTES];
    bytes_to_hex(text, bytes, 32);
    cJSON_AddStringToObject(object, key, text);
}

static cJSON *add_player(cJSON *array, const player_identity *player, uint16_t slot)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    cJSON_AddStringToObject(object, "name", player->name);
    add_hex(object, "key", player->key.bytes);
    cJSON_AddItemToObject(object, "slot",
                          slot == SLOT_NONE ? cJSON_CreateNull() : cJSON_CreateNumber(slot));
    return object;
}

static void add_members(cJSON *root, const session *console)
{
    cJSON *lists[MEMBER_STANDING_COUNT];
    lists[MEMBER_PLAYING] = lists[MEMBER_LOADING] = cJSON_AddArrayToObject(root, "players");
    lists[MEMBER_AWAY] = cJSON_AddArrayToObject(root, "away");
    lists[MEMBER_SPECTATING] = cJSON_AddArrayToObject(root, "spectators");
    lists[MEMBER_BANNED] = cJSON_AddArrayToObject(root, "banned");

    uint32_t count;
    const member_info *members = session_members(console, &count);
    for (uint32_t i = 0; i < count; i++) {
        const member_info *member = &members[i];
        cJSON *object = add_player(lists[member->standing], &member->player, member->slot);
        cJSON_AddStringToObject(object, "standing", member_standing_ids[member->standing]);
        cJSON_AddBoolToObject(object, "admin", member->admin);
        cJSON_AddBoolToObject(object, "muted", member->muted);
        cJSON_AddNumberToObject(object, "round_trip_ms", member->round_trip_ms);
        cJSON_AddItemToObject(object, "table",
                              member->table == TABLE_NONE ? cJSON_CreateNull()
                                                          : cJSON_CreateNumber(member->table + 1));
        cJSON_AddBoolToObject(object, "guest", member->guest);
        float feet[] = {member->feet.x, member->feet.y, member->feet.z};
        if (member->slot != SLOT_NONE)
            cJSON_AddItemToObject(object, "pos", json_create_floats(feet, 3));
    }
}

static void add_prizes(cJSON *object, const char *key, const uint16_t counts[TIER_COUNT])
{
    cJSON *prizes = cJSON_AddObjectToObject(object, key);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        cJSON_AddNumberToObject(prizes, tier_ids[tier], counts[tier]);
}

static cJSON *seat_name(const game_state *game, uint8_t seat)
{
    return seat == SEAT_NONE ? cJSON_CreateNull()
                             : cJSON_CreateString(game->seats[seat].player.name);
}

static void add_game(cJSON *root, const game_state *game)
{
    cJSON *object = cJSON_AddObjectToObject(root, "game");
    cJSON_AddStringToObject(object, "phase", game_phase_ids[game->phase]);
    cJSON_AddStringToObject(object, "rules", rank_table_ids[game->rules.ranks]);
    cJSON_AddNumberToObject(object, "number", game->number);
    cJSON_AddBoolToObject(object, "final", game->final);
    cJSON_AddNumberToObject(object, "round", game->round);
    cJSON_AddNumberToObject(object, "throws", game->throws);
    cJSON_AddItemToObject(object, "turn", seat_name(game, game->turn));
    cJSON_AddItemToObject(object, "champion", seat_name(game, game->champion));
    add_prizes(object, "prizes_left", game->prizes_left);
    cJSON *seats = cJSON_AddArrayToObject(object, "seats");
    for (const game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        cJSON *entry = add_player(seats, &seat->player, seat->slot);
        cJSON_AddNumberToObject(entry, "throws", seat->throws);
        add_prizes(entry, "prizes", seat->prizes);
    }
}

static void add_tables(cJSON *root, const session *console)
{
    uint32_t count;
    const table_summary *summaries = session_tables(console, &count);
    cJSON *tables = cJSON_AddArrayToObject(root, "tables");
    for (uint32_t table = 0; table < count; table++) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(tables, object);
        cJSON_AddNumberToObject(object, "table", table + 1);
        cJSON_AddNumberToObject(object, "players", summaries[table].seated);
        cJSON_AddBoolToObject(object, "placed",
                              session_layout(console)->bowls[table].kind != BOWL_NONE);
        add_game(object, session_table_game(console, (uint8_t)table));
    }
}

static void print_json(const session *console)
{
    const session_status *status = session_get_status(console);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "name", status->room_name);
    cJSON_AddNumberToObject(root, "tick", status->tick);
    cJSON_AddBoolToObject(root, "locked", status->locked);
    cJSON_AddNumberToObject(root, "max_players", status->players_max);
    add_members(root, console);

    cJSON *level_object = cJSON_AddObjectToObject(root, "level");
    add_hex(level_object, "hash", session_setup(console)->level.bytes);
    cJSON_AddNumberToObject(level_object, "triangles", status->level_triangles);
    cJSON_AddNumberToObject(level_object, "epoch", session_setup(console)->epoch);
    add_game(root, session_table_game(console, 0));
    add_tables(root, console);
    const room_info *info = session_info(console);
    cJSON_AddItemToObject(root, "web",
                          info->link[0] ? cJSON_CreateString(info->link) : cJSON_CreateNull());
    cJSON_AddBoolToObject(root, "predictable", status->predictable_dice);
    cJSON_AddNumberToObject(root, "protocol", status->protocol);
    json_print_line(stdout, root);
}

static void print_game(const game_state *game)
{
    printf("Game     %s", game_phase_ids[game->phase]);
    if (game->number > 0)
        printf(" (game %u, round %u, %u throws)", game->number, game->round, game->throws);
    printf(", %u seated\n", game->seat_count);
    if (game->turn != SEAT_NONE)
        printf("Turn     %s\n", game->seats[game->turn].player.name);
    if (game->champion != SEAT_NONE)
        printf("Champion %s\n", game->seats[game->champion].player.name);
}

static void print_tables(const session *console)
{
    uint32_t count;
    const table_summary *summaries = session_tables(console, &count);
    printf("\nTABLE  SEATED  GAME      ROUND  THROWS  PRIZES LEFT  CHAMPION\n");
    for (uint32_t table = 0; table < count; table++) {
        const table_summary *at = &summaries[table];
        bool placed = session_layout(console)->bowls[table].kind != BOWL_NONE;
        printf("%-5u  %6u  %-8s  %5u  %6u  %11u  %s%s\n", table + 1, at->seated,
               placed ? game_phase_ids[at->phase] : "no place", at->round, at->throws,
               at->prizes_left, at->champion, at->final ? "  (the final)" : "");
    }
}

/* The name comes last, since its width on a terminal is anyone's guess. */
static void print_member(const member_info *member)
{
    char key[HEX_TEXT_BYTES], slot[8] = "", ping[16] = "";
    bytes_to_hex(key, member->player.key.bytes, PLAYER_KEY_BYTES);
    if (member->slot != SLOT_NONE)
        snprintf(slot, sizeof slot, "#%u", member->slot);
    if (member->standing != MEMBER_AWAY && member->standing != MEMBER_BANNED)
        snprintf(ping, sizeof ping, "%u ms", member->round_trip_ms);
    printf("%-5s  %.*s  %-10s  %7s  %s%s%s\n", slot, SHORT_HEX_DIGITS, key,
           member_standing_ids[member->standing], ping, member->player.name,
           member->admin ? "  (administrator)" : "", member->muted ? "  (muted)" : "");
}

static void print_text(const session *console)
{
    const session_status *status = session_get_status(console);
    uint32_t count, players = 0, seconds = status->tick / 60;
    const member_info *members = session_members(console, &count);
    for (uint32_t i = 0; i < count; i++)
        players += members[i].standing == MEMBER_PLAYING || members[i].standing == MEMBER_LOADING;
    char hash[HEX_TEXT_BYTES];
    bytes_to_hex(hash, session_setup(console)->level.bytes, LEVEL_HASH_BYTES);

    printf("Room     %s%s\n", status->room_name, status->locked ? "  (locked)" : "");
    printf("Tick     %u (%u:%02u:%02u)\n", status->tick, seconds / 3600, seconds / 60 % 60,
           seconds % 60);
    printf("Level    %.*s, %u triangles\n", SHORT_HEX_DIGITS, hash, status->level_triangles);
    if (session_info(console)->link[0])
        printf("Link     %s\n", session_info(console)->link);
    if (status->predictable_dice)
        printf("Dice     predictable: the room was started with a seed\n");
    if (session_layout(console)->count == 1)
        print_game(session_game(console));
    printf("Players  %u of %u\n", players, status->players_max);
    if (session_layout(console)->count > 1)
        print_tables(console);
    if (count > 0)
        printf("\n%-5s  %-*s  %-10s  %7s  %s\n", "SLOT", SHORT_HEX_DIGITS, "KEY", "STANDING",
               "PING", "NAME");
    for (uint32_t i = 0; i < count; i++)
        print_member(&members[i]);
}

int status_command(int argc, char **argv)
{
    const char *config_path = NULL;
    bool json = false;
    const option options[] = {
        SECRETS_OPTION(config_path),
        {"--json", NULL, "print one JSON object", .flag = &json},
        {0},
    };
    const command_line line = {
        "moonroom-ctl status",
        "ADDRESS",
        "Shows a room's players, level and tables. An administrator also sees who is banned.",
        "moonroom-ctl status localhost\n"
        "moonroom-ctl status 192.168.1.20:7815 --json",
        options,
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    session *console = console_open_as(parsed.arguments[0], config_path, NEEDS_NO_TOKEN, &error);
    if (!console)
        return error_report(&error);

    request_answer answer;
    bool known =
        console_await(console, session_request(console, REQUEST_MEMBERS, NULL), &answer, &error) &&
        console_follow_all(console, &error);
    if (known)
        (json ? print_json : print_text)(console);
    session_destroy(console);
    return known ? EXIT_DONE : error_report(&error);
}
