/* The coded forms of game_state.h. */
#include "common/level/bowl.h"
#include "common/model/game_state.h"

_Static_assert((int)SEATS_MAX >= (int)TABLES_MAX, "the final seats one from each table");

/* Version 1 left this bit of a result's outcome clear. */
enum { RESULT_EXTENDED = 8 };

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

bool player_look_serialize(wire *w, player_look *look)
{
    wire_u8(w, &look->figure, 0, FIGURE_COUNT - 1);
    wire_u8(w, &look->colour, COLOUR_FROM_KEY, COLOURS);
    return wire_ok(w);
}

bool table_number_serialize(wire *w, uint8_t *table)
{
    wire_u8(w, table, 0, TABLE_NONE);
    if (!wire_require(w, *table < TABLES_MAX || *table == TABLE_NONE) && wire_reading(w))
        *table = 0;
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

static void origin_serialize(wire *w, throw_origin *origin)
{
    wire_varuint(w, &origin->serial, 6);
    if (origin->serial == 0)
        return;
    wire_u16(w, &origin->strength, 0, STRENGTH_FULL);
    wire_bool(w, &origin->predictable);
    wire_bytes(w, origin->seed, THROW_SEED_BYTES);
    wire_u8(w, &origin->witness_count, 0, WITNESSES_MAX);
    wire_u8(w, &origin->passed_over_count, 0, WITNESSES_MAX);
    if (!wire_require(w, origin->witness_count + origin->passed_over_count <= WITNESSES_MAX)) {
        if (wire_reading(w))
            origin->witness_count = origin->passed_over_count = 0;
        return;
    }
    for (int i = 0; i < origin->witness_count + origin->passed_over_count; i++)
        wire_u16(w, &origin->witnesses[i], 0, PLAYERS_MAX - 1);
}

static bool result_extended(const throw_result *result)
{
    return result->table != 0 || result->origin.serial != 0;
}

bool throw_result_serialize(wire *w, throw_result *result)
{
    player_identity_serialize(w, &result->player);
    wire_varuint(w, &result->game, 2);
    uint8_t outcome = result->outcome | (result_extended(result) ? RESULT_EXTENDED : 0);
    wire_u8(w, &outcome, 0, 15);
    if (wire_reading(w))
        result->outcome = outcome & ~RESULT_EXTENDED;
    wire_bool(w, &result->takes_title);
    wire_u8(w, &result->rank, 0, RANK_COUNT - 1);
    wire_u8(w, &result->taps, 0, 15);
    bool has_faces = result->faces[0] != 0;
    wire_bool(w, &has_faces);
    faces_serialize(w, result->faces, has_faces);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        wire_u8(w, &result->prizes[tier], 0, 3);
    if (outcome & RESULT_EXTENDED) {
        wire_u8(w, &result->table, 0, TABLES_MAX - 1);
        origin_serialize(w, &result->origin);
    }
    return wire_require(w, result->outcome < THROW_OUTCOME_COUNT &&
                               (has_faces || result->outcome != THROW_SCORED));
}

static void rules_serialize(wire *w, game_rules *rules, uint32_t version)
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
    if (version >= 2) {
        wire_u8(w, &rules->final, FINAL_FIRST_CHAMPION, FINAL_ROUNDS);
        wire_u8(w, &rules->final_rounds, 0, FINAL_ROUNDS_MAX);
    }
}

bool game_rules_serialize(wire *w, game_rules *rules)
{
    rules_serialize(w, rules, 2);
    return wire_ok(w);
}

static void seat_serialize(wire *w, game_seat *seat, bool final)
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
    wire_u8(w, &seat->champion_rank, 0, final ? RANK_NONE : RANK_FOUR_REDS);
    if (final) {
        wire_u8(w, &seat->from_table, 0, TABLES_MAX - 1);
        wire_u16(w, &seat->tie_breaks, 0, UINT16_MAX);
        wire_varuint(w, &seat->final_score, 4);
    }
}

static void seat_number_serialize(wire *w, uint8_t *seat, uint8_t seat_count)
{
    wire_u8(w, seat, 0, SEAT_NONE);
    wire_require(w, *seat < seat_count || *seat == SEAT_NONE);
}

static uint32_t version_needed(const game_state *game)
{
    bool extended = game->table || game->final || game->rules.final || game->rules.final_rounds ||
                    game->hold_ends_tick || game->throw_waiting || game->has_finalist ||
                    ((game->rolling || game->has_result) && result_extended(&game->throw));
    return extended ? 2 : 1;
}

static void version_2_fields_serialize(wire *w, game_state *game)
{
    wire_u8(w, &game->table, 0, TABLES_MAX - 1);
    wire_bool(w, &game->final);
    wire_bits(w, &game->hold_ends_tick, 32);
    wire_bool(w, &game->throw_waiting);
    wire_bool(w, &game->has_finalist);
    if (game->has_finalist) {
        wire_bool(w, &game->stand_in);
        player_identity_serialize(w, &game->finalist);
    }
}

bool game_state_serialize(wire *w, game_state *game)
{
    uint32_t version = version_needed(game);
    wire_bits(w, &version, 8);
    if (wire_require(w, version == 1 || version == 2) && version == 2)
        version_2_fields_serialize(w, game);
    wire_varuint(w, &game->revision, 8);
    wire_varuint(w, &game->number, 2);
    wire_u8(w, &game->phase, GAME_IDLE, GAME_OVER);
    wire_u8(w, &game->lap, LAP_ORDINARY, LAP_OVERTIME);
    rules_serialize(w, &game->rules, version);
    prizes_serialize(w, game->prizes_left);

    wire_u8(w, &game->seat_count, 0, game->final ? SEATS_MAX : TABLE_SEATS_MAX);
    for (uint8_t seat = 0; wire_ok(w) && seat < game->seat_count; seat++)
        seat_serialize(w, &game->seats[seat], game->final);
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

void throw_result_to_version_1(throw_result *result)
{
    result->table = 0;
    result->origin = (throw_origin){0};
}

void game_state_to_version_1(game_state *game)
{
    game->table = game->rules.final = game->rules.final_rounds = 0;
    game->final = game->throw_waiting = game->has_finalist = game->stand_in = false;
    game->hold_ends_tick = 0;
    game->finalist = (player_identity){0};
    throw_result_to_version_1(&game->throw);
    if (game->seat_count > TABLE_SEATS_MAX) {
        game->seat_count = TABLE_SEATS_MAX;
        game->turn = game->turn < TABLE_SEATS_MAX ? game->turn : SEAT_NONE;
        game->champion = game->champion < TABLE_SEATS_MAX ? game->champion : SEAT_NONE;
    }
    for (game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        seat->from_table = 0;
        seat->tie_breaks = 0;
        seat->final_score = 0;
        if (seat->champion_rank > RANK_FOUR_REDS) {
            seat->champion_order = seat->champion_rank = 0;
            memset(seat->champion_faces, 0, DICE_COUNT);
        }
    }
}
