#include "common/model/game_state.h"

enum { GAME_STATE_VERSION = 1 };

const char *const rank_ids[] = {"gold_flower", "six_reds",  "six_ones", "six_blacks", "five_reds",
                                "five_alike",  "four_reds", "straight", "three_reds", "four_alike",
                                "two_reds",    "one_red",   "none",     NULL};
const char *const tier_ids[] = {"champion", "straight", "three_reds", "four_alike",
                                "two_reds", "one_red",  NULL};
const char *const rank_table_ids[] = {"xiamen", "simple", NULL};
const char *const throw_outcome_ids[] = {"scored", "out", "cocked", "timeout", "void", NULL};
const char *const game_phase_ids[] = {"idle", "playing", "paused", "over", NULL};

const char *rank_chinese_name(bobing_rank rank, rank_table table)
{
    static const char *const names[RANK_COUNT] = {
        "状元插金花", "六捧红", "遍地锦", "六捧黑", "五王", "五子登科", "状元",
        "对堂",       "三红",   "四进",   "二举",   "一秀", "再接再厉"};
    return rank == RANK_SIX_BLACKS && table == RANKS_SIMPLE ? "手捧黑" : names[rank];
}

bobing_rank tier_rank(prize_tier tier)
{
    return (bobing_rank)(RANK_FOUR_REDS + tier);
}

uint8_t game_seat_of(const game_state *game, const player_key *key)
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (player_key_equal(&game->seats[seat].player.key, key))
            return seat;
    return SEAT_NONE;
}

/* The champion leads even before the prize is handed over, or when there is none to hand. */
static bool stands_above(const game_state *game, uint8_t a, uint8_t b)
{
    if (a == game->champion || b == game->champion)
        return a == game->champion;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (game->seats[a].prizes[tier] != game->seats[b].prizes[tier])
            return game->seats[a].prizes[tier] > game->seats[b].prizes[tier];
    return false;
}

void game_standings(const game_state *game, uint8_t order[SEATS_MAX])
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++) {
        int place = seat;
        for (; place > 0 && stands_above(game, seat, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

bool player_identity_serialize(wire *w, player_identity *player)
{
    wire_bytes(w, player->key.bytes, PLAYER_KEY_BYTES);
    wire_text(w, player->name, NAME_BYTES);
    return wire_ok(w);
}

bool player_slot_serialize(wire *w, uint16_t *slot)
{
    wire_u16(w, slot, 0, SLOT_NONE);
    if (!wire_require(w, *slot < PLAYERS_MAX || *slot == SLOT_NONE) && wire_reading(w))
        *slot = SLOT_NONE;
    return wire_ok(w);
}

static void faces_serialize(wire *w, uint8_t faces[DICE_COUNT], bool shown)
{
    for (int die = 0; shown && die < DICE_COUNT; die++)
        wire_u8(w, &faces[die], 1, 6);
}

static void prizes_serialize(wire *w, uint16_t prizes[TIER_COUNT])
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        wire_u16(w, &prizes[tier], 0, PRIZES_PER_TIER_MAX);
}

bool throw_result_serialize(wire *w, throw_result *result)
{
    player_identity_serialize(w, &result->player);
    wire_varuint(w, &result->game, 2);
    wire_u8(w, &result->outcome, 0, 15);
    wire_bool(w, &result->takes_title);
    wire_u8(w, &result->rank, 0, RANK_COUNT - 1);
    wire_u8(w, &result->taps, 0, 15);
    bool has_faces = result->faces[0] != 0;
    wire_bool(w, &has_faces);
    faces_serialize(w, result->faces, has_faces);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        wire_u8(w, &result->prizes[tier], 0, 3);
    return wire_require(w, result->outcome < THROW_OUTCOME_COUNT &&
                               (has_faces || result->outcome != THROW_SCORED));
}

static void rules_serialize(wire *w, game_rules *rules)
{
    wire_u8(w, &rules->ranks, RANKS_XIAMEN, RANKS_SIMPLE);
    wire_bool(w, &rules->five_alike_by_face);
    wire_bool(w, &rules->best_champion_stays);
    wire_bool(w, &rules->carry);
    wire_bool(w, &rules->sweep);
    wire_bool(w, &rules->out_loses_next_turn);
    wire_bool(w, &rules->timer_skips);
    wire_bool(w, &rules->end_without_champion);
    wire_uint(w, &rules->turn_s, 0, TURN_S_MAX);
    wire_uint(w, &rules->time_limit_s, 0, TIME_LIMIT_S_MAX);
    prizes_serialize(w, rules->prize_counts);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        wire_text(w, rules->prize_labels[tier], PRIZE_LABEL_BYTES);
}

static void seat_serialize(wire *w, game_seat *seat)
{
    player_identity_serialize(w, &seat->player);
    player_slot_serialize(w, &seat->slot);
    wire_bool(w, &seat->stood_up);
    wire_bool(w, &seat->in_round);
    wire_bool(w, &seat->loses_turn);
    wire_varuint(w, &seat->throws, 4);
    prizes_serialize(w, seat->prizes);
    wire_varuint(w, &seat->champion_order, 0);
    faces_serialize(w, seat->champion_faces, seat->champion_order != 0);
    wire_u8(w, &seat->champion_rank, 0, RANK_FOUR_REDS);
}

static void seat_number_serialize(wire *w, uint8_t *seat, uint8_t seat_count)
{
    wire_u8(w, seat, 0, SEAT_NONE);
    wire_require(w, *seat < seat_count || *seat == SEAT_NONE);
}

bool game_state_serialize(wire *w, game_state *game)
{
    uint32_t version = GAME_STATE_VERSION;
    wire_bits(w, &version, 8);
    wire_require(w, version == GAME_STATE_VERSION);
    wire_varuint(w, &game->revision, 8);
    wire_varuint(w, &game->number, 2);
    wire_u8(w, &game->phase, GAME_IDLE, GAME_OVER);
    wire_u8(w, &game->lap, LAP_ORDINARY, LAP_OVERTIME);
    rules_serialize(w, &game->rules);
    prizes_serialize(w, game->prizes_left);

    wire_u8(w, &game->seat_count, 0, SEATS_MAX);
    for (uint8_t seat = 0; wire_ok(w) && seat < game->seat_count; seat++)
        seat_serialize(w, &game->seats[seat]);
    seat_number_serialize(w, &game->turn, game->seat_count);
    seat_number_serialize(w, &game->champion, game->seat_count);
    wire_varuint(w, &game->round, 4);
    wire_varuint(w, &game->throws, 6);
    wire_bits(w, &game->turn_ends_tick, 32);
    wire_bits(w, &game->game_ends_tick, 32);
    wire_bits(w, &game->paused_tick, 32);

    wire_bool(w, &game->rolling);
    wire_bool(w, &game->has_result);
    if (game->rolling || game->has_result)
        throw_result_serialize(w, &game->throw);
    return wire_ok(w);
}
