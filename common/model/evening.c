#include "common/model/evening.h"

#include <assert.h>

const char *const sky_ids[] = {"night", "dusk", "day", NULL};
const char *const figure_ids[] = {"rabbit",   "chang_e", "toad", "panda",
                                  "mooncake", "lantern", NULL};

uint32_t table_layout_placed(const table_layout *layout)
{
    uint32_t placed = 0;
    while (placed < layout->count && layout->bowls[placed].kind != BOWL_NONE)
        placed++;
    return placed;
}

const player_identity *game_finalist(const game_state *game)
{
    if (!game->stand_in && !game->final && game->champion != SEAT_NONE)
        return &game->seats[game->champion].player;
    return game->has_finalist ? &game->finalist : NULL;
}

void table_summary_of(const game_state *game, table_summary *summary)
{
    memset(summary, 0, sizeof *summary);
    summary->number = game->number;
    summary->round = game->round;
    summary->throws = game->throws;
    summary->phase = game->phase;
    summary->lap = game->lap;
    summary->final = game->final;
    summary->rolling = game->rolling;
    summary->turn_slot = game->turn == SEAT_NONE ? SLOT_NONE : game->seats[game->turn].slot;
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        summary->prizes_left += game->prizes_left[tier];
        summary->prizes_total += game->rules.prize_counts[tier];
    }
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        summary->seated += game->seats[seat].slot != SLOT_NONE;

    summary->champion_rank = RANK_NONE;
    if (game->champion != SEAT_NONE) {
        const game_seat *champion = &game->seats[game->champion];
        memcpy(summary->champion, champion->player.name, NAME_BYTES);
        memcpy(summary->champion_faces, champion->champion_faces, DICE_COUNT);
        summary->champion_rank = champion->champion_order ? champion->champion_rank : RANK_NONE;
    }
    const player_identity *finalist = game_finalist(game);
    if (finalist)
        memcpy(summary->finalist, finalist->name, NAME_BYTES);
}

uint32_t look_colour_rgb(uint8_t colour)
{
    /* Red, blue, gold, green, purple, orange, teal, pink, white, lime, indigo and brown: in an
     * order that keeps the first few far apart. */
    static const uint32_t colours[COLOURS] = {0xe0413a, 0x3f8fe0, 0xf2c43c, 0x3faa5c,
                                              0xa060d8, 0xf08a30, 0x35c2c0, 0xf490b8,
                                              0xf2efe6, 0xb4d84a, 0x4a4fb8, 0x96603c};
    assert(colour >= 1 && colour <= COLOURS);
    return colours[colour - 1];
}

bool evening_settings_serialize(wire *w, evening_settings *settings)
{
    wire_text(w, settings->name, NAME_BYTES);
    wire_u8(w, &settings->tables, 1, TABLES_MAX);
    game_rules_serialize(w, &settings->rules);
    wire_u8(w, &settings->sky, 0, SKY_COUNT - 1);
    wire_bool(w, &settings->pace);
    wire_bool(w, &settings->host_runs_games);
    wire_bool(w, &settings->recording_shared);
    return wire_ok(w);
}

bool table_layout_serialize(wire *w, table_layout *layout)
{
    wire_uint(w, &layout->count, 1, TABLES_MAX);
    wire_bytes(w, &layout->dice, sizeof layout->dice);
    wire_require(w, dice_config_valid(&layout->dice));
    for (uint32_t table = 0; wire_ok(w) && table < layout->count; table++) {
        wire_bytes(w, &layout->bowls[table], sizeof(bowl_site));
        wire_require(w, bowl_site_valid(&layout->bowls[table]));
    }
    return wire_ok(w);
}

bool table_summary_serialize(wire *w, table_summary *summary)
{
    wire_varuint(w, &summary->number, 2);
    wire_varuint(w, &summary->round, 4);
    wire_varuint(w, &summary->throws, 6);
    wire_u16(w, &summary->prizes_left, 0, TIER_COUNT * PRIZES_PER_TIER_MAX);
    wire_u16(w, &summary->prizes_total, 0, TIER_COUNT * PRIZES_PER_TIER_MAX);
    player_slot_serialize(w, &summary->turn_slot);
    wire_u8(w, &summary->phase, GAME_IDLE, GAME_OVER);
    wire_u8(w, &summary->lap, LAP_ORDINARY, LAP_OVERTIME);
    wire_bool(w, &summary->final);
    wire_bool(w, &summary->rolling);
    wire_u8(w, &summary->seated, 0, SEATS_MAX);
    wire_u8(w, &summary->champion_rank, 0, RANK_NONE);
    for (int die = 0; die < DICE_COUNT; die++)
        wire_u8(w, &summary->champion_faces[die], 0, 6);
    wire_text(w, summary->champion, NAME_BYTES);
    wire_text(w, summary->finalist, NAME_BYTES);
    return wire_ok(w);
}
