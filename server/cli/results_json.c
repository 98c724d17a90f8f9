#include "server/cli/results_rows.h"

static cJSON *create_for_player(const player_identity *player)
{
    char key[2 * PLAYER_KEY_BYTES + 1];
    bytes_to_hex(key, player->key.bytes, PLAYER_KEY_BYTES);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "player", player->name);
    cJSON_AddStringToObject(object, "key", key);
    return object;
}

static void add_roll(cJSON *object, const uint8_t faces[DICE_COUNT], bobing_rank rank,
                     const game_rules *rules)
{
    cJSON *array = cJSON_AddArrayToObject(object, "faces");
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(faces[i]));
    cJSON_AddStringToObject(object, "rank", rank_ids[rank]);
    cJSON_AddStringToObject(object, "rank_name", rank_chinese_name(rank, rules->ranks));
}

static void add_counts(cJSON *object, const char *key, const uint16_t counts[TIER_COUNT])
{
    cJSON *tiers = cJSON_AddObjectToObject(object, key);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        cJSON_AddNumberToObject(tiers, tier_ids[tier], counts[tier]);
}

cJSON *results_json_throw(const throw_row *row)
{
    const throw_result *result = row->result;
    cJSON *object = create_for_player(&result->player);
    cJSON_AddNumberToObject(object, "game", result->game);
    cJSON_AddNumberToObject(object, "tick", row->tick);
    cJSON_AddStringToObject(object, "outcome", throw_outcome_ids[result->outcome]);
    if (result->outcome == THROW_SCORED) {
        add_roll(object, result->faces, result->rank, row->rules);
    } else {
        cJSON_AddArrayToObject(object, "faces");
        cJSON_AddNullToObject(object, "rank");
    }
    cJSON *prizes = cJSON_AddObjectToObject(object, "prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (result->prizes[tier] > 0)
            cJSON_AddNumberToObject(prizes, tier_ids[tier], result->prizes[tier]);
    cJSON_AddBoolToObject(object, "takes_title", result->takes_title);
    if (row->clock)
        cJSON_AddStringToObject(object, "time", row->clock);
    else
        cJSON_AddTrueToObject(object, "carried");
    return object;
}

cJSON *results_json_standings(const game_state *game)
{
    standing_row rows[SEATS_MAX];
    uint32_t count = results_standings(game, rows);
    cJSON *array = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++) {
        const game_seat *seat = rows[i].seat;
        cJSON *object = create_for_player(&seat->player);
        cJSON_AddNumberToObject(object, "place", rows[i].place);
        cJSON_AddNumberToObject(object, "throws", seat->throws);
        add_counts(object, "prizes", seat->prizes);
        cJSON_AddBoolToObject(object, "champion", rows[i].champion);
        if (rows[i].champion)
            add_roll(object, seat->champion_faces, seat->champion_rank, &game->rules);
        cJSON_AddItemToArray(array, object);
    }
    return array;
}

cJSON *results_json_game(const game_state *game)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "game", game->number);
    cJSON_AddStringToObject(object, "phase", game_phase_ids[game->phase]);
    cJSON_AddStringToObject(object, "rules", rank_table_ids[game->rules.ranks]);
    add_counts(object, "prizes_left", game->prizes_left);
    cJSON *labels = cJSON_AddObjectToObject(object, "prize_labels");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        if (game->rules.prize_labels[tier][0])
            cJSON_AddStringToObject(labels, tier_ids[tier], game->rules.prize_labels[tier]);
    cJSON_AddItemToObject(object, "standings", results_json_standings(game));
    return object;
}
