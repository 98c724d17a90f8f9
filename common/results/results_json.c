#include "common/results/results_export.h"

#include <stdio.h>
#include <stdlib.h>

const char *results_clock(uint32_t ticks, char text[RESULTS_CLOCK_BYTES])
{
    uint32_t seconds = ticks / TICK_HZ;
    snprintf(text, RESULTS_CLOCK_BYTES, "%u:%02u:%02u.%02u", seconds / 3600, seconds / 60 % 60,
             seconds % 60, ticks % TICK_HZ * 100 / TICK_HZ);
    return text;
}

static cJSON *create_for_player(const char *name, const player_key *key)
{
    char hex[2 * PLAYER_KEY_BYTES + 1];
    bytes_to_hex(hex, key->bytes, PLAYER_KEY_BYTES);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "player", name);
    cJSON_AddStringToObject(object, "key", hex);
    return object;
}

static void add_roll(cJSON *object, const uint8_t faces[DICE_COUNT], bobing_rank rank,
                     rank_table ranks)
{
    cJSON *array = cJSON_AddArrayToObject(object, "faces");
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(faces[i]));
    cJSON_AddStringToObject(object, "rank", rank_ids[rank]);
    cJSON_AddStringToObject(object, "rank_name", rank_chinese_name(rank, ranks));
}

static void add_counts(cJSON *object, const char *key, const uint16_t counts[TIER_COUNT])
{
    cJSON *tiers = cJSON_AddObjectToObject(object, key);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        cJSON_AddNumberToObject(tiers, tier_ids[tier], counts[tier]);
}

static cJSON *throw_json(const results_throw *throw, uint32_t first_tick)
{
    const throw_result *result = &throw->result;
    char clock[RESULTS_CLOCK_BYTES];
    cJSON *object = create_for_player(result->player.name, &throw->holder);
    cJSON_AddNumberToObject(object, "game", result->game);
    cJSON_AddNumberToObject(object, "tick", throw->tick);
    cJSON_AddStringToObject(object, "outcome", throw_outcome_ids[result->outcome]);
    if (result->outcome == THROW_SCORED) {
        add_roll(object, result->faces, result->rank, throw->ranks);
    } else {
        cJSON_AddArrayToObject(object, "faces");
        cJSON_AddNullToObject(object, "rank");
    }
    cJSON *prizes = cJSON_AddObjectToObject(object, "prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (result->prizes[tier] > 0)
            cJSON_AddNumberToObject(prizes, tier_ids[tier], result->prizes[tier]);
    cJSON_AddBoolToObject(object, "takes_title", result->takes_title);
    if (throw->carried)
        cJSON_AddTrueToObject(object, "carried");
    else
        cJSON_AddStringToObject(object, "time", results_clock(throw->tick - first_tick, clock));
    cJSON_AddNumberToObject(object, "table", result->table + 1);
    cJSON_AddNumberToObject(object, "witnesses", result->origin.witness_count);
    cJSON_AddNumberToObject(object, "passed_over", result->origin.passed_over_count);
    if (result->origin.predictable)
        cJSON_AddTrueToObject(object, "predictable");
    return object;
}

static cJSON *standings_json(const results_game *game)
{
    cJSON *array = cJSON_CreateArray();
    for (uint8_t i = 0; game && i < game->standing_count; i++) {
        const results_standing *row = &game->standings[i];
        cJSON *object = create_for_player(row->player.name, &row->player.key);
        cJSON_AddNumberToObject(object, "place", row->place);
        cJSON_AddNumberToObject(object, "throws", row->throws);
        add_counts(object, "prizes", row->prizes);
        cJSON_AddBoolToObject(object, "champion", row->champion);
        if ((row->champion || game->final) && row->claim.faces[0])
            add_roll(object, row->claim.faces, row->claim.rank, game->rules.ranks);
        cJSON_AddNumberToObject(object, "table", row->table + 1);
        cJSON_AddItemToArray(array, object);
    }
    return array;
}

static cJSON *game_json(const results_game *game)
{
    char code[GAME_CODE_TEXT_BYTES];
    game_code_format(&game->tally.code, code);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "game", game->number);
    cJSON_AddNumberToObject(object, "table", game->table + 1);
    cJSON_AddStringToObject(object, "code", code);
    cJSON_AddBoolToObject(object, "final", game->final);
    cJSON_AddStringToObject(object, "phase", game_phase_ids[game->phase]);
    cJSON_AddStringToObject(object, "rules", rank_table_ids[game->rules.ranks]);
    add_counts(object, "prizes_left", game->prizes_left);
    cJSON *labels = cJSON_AddObjectToObject(object, "prize_labels");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (game->rules.prize_labels[tier][0])
            cJSON_AddStringToObject(labels, tier_ids[tier], game->rules.prize_labels[tier]);
    cJSON_AddNumberToObject(object, "unwitnessed", game->tally.throws - game->tally.witnessed);
    cJSON_AddNumberToObject(object, "passed_over", game->tally.passed_over);
    cJSON_AddNumberToObject(object, "voided", game->tally.voided);
    cJSON_AddItemToObject(object, "standings", standings_json(game));
    return object;
}

static cJSON *person_json(const overall_standing *person)
{
    cJSON *object = create_for_player(person->player->name, &person->player->key);
    cJSON_AddNumberToObject(object, "place", person->place);
    cJSON_AddNumberToObject(object, "table", person->table + 1);
    cJSON_AddNumberToObject(object, "titles", person->titles);
    cJSON *prizes = cJSON_AddObjectToObject(object, "prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        cJSON_AddNumberToObject(prizes, tier_ids[tier], person->prizes[tier]);
    return object;
}

/* A piece at a time, since a tree of a long evening would take far more memory than its text. */
static void append(byte_buffer *out, const char *before, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    bytes_printf(out, "%s%s", before, text);
    cJSON_free(text);
    cJSON_Delete(value);
}

void results_write_json(const results *list, const cJSON *more, byte_buffer *out)
{
    uint32_t count;
    const results_throw *throws = results_throws(list, &count);
    bytes_printf(out, "{\"throws\":[");
    for (uint32_t i = 0; i < count; i++)
        append(out, i > 0 ? "," : "", throw_json(&throws[i], results_first_tick(list)));
    append(out, "],\"standings\":", standings_json(results_last_game(list, 0)));

    const results_game *games = results_games(list, &count), *final = results_final(list);
    bytes_printf(out, ",\"games\":[");
    for (uint32_t i = 0; i < count; i++)
        append(out, i > 0 ? "," : "", game_json(&games[i]));
    append(out, "],\"final\":", final ? game_json(final) : cJSON_CreateNull());

    overall_standing *people = overall_standings(list, &count);
    bytes_printf(out, ",\"overall\":[");
    for (uint32_t i = 0; i < count; i++)
        append(out, i > 0 ? "," : "", person_json(&people[i]));
    bytes_printf(out, "]");
    free(people);

    if (results_left_out(list) > 0)
        bytes_printf(out, ",\"left_out\":%u", results_left_out(list));
    for (const cJSON *member = more ? more->child : NULL; member; member = member->next) {
        bytes_printf(out, ",\"%s\":", member->string);
        append(out, "", cJSON_Duplicate(member, true));
    }
    bytes_printf(out, "}\n");
}
