#include "proto/recording/view_parts.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

#define SETUP_FLOAT_MAX 1e6f

enum { PART_BITS = 7, MARK_BITS = 10, SLOT_BITS = 16 };

static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

/* Field by field, so that the structs can grow while the format stands still. */
void mrec_serialize_setup(wire *w, view_setup *setup, const view_setup *target)
{
    view_setup next = *target;
    character_config *character = &next.character;
    wire_bits(w, &next.epoch, 32);
    wire_bytes(w, next.level.bytes, LEVEL_HASH_BYTES);
    wire_bytes(w, next.die_model.bytes, LEVEL_HASH_BYTES);
    wire_bits(w, &character->preset, 8);
    wire_bits(w, &character->collide_players, 8);
    wire_bits(w, &next.bowl.kind, 8);
    float *const measures[] = {
        &character->radius_m,          &character->height_m,       &character->step_height_m,
        &character->max_slope_degrees, &character->walk_speed_mps, &character->run_speed_mps,
        &character->gravity_mps2,      &character->jump_speed_mps, &next.die_size_m,
        &next.bowl.origin.x,           &next.bowl.origin.y,        &next.bowl.origin.z,
        &next.bowl.radius_m,           &next.bowl.depth_m,         &next.bowl_reach_m,
    };
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        wire_float(w, measures[i], SETUP_FLOAT_MAX);
    if (wire_require(w, character_config_valid(character) && bowl_site_valid(&next.bowl) &&
                            next.die_size_m >= 0.001f && next.die_size_m <= 1))
        *setup = next;
}

static void forget_table(mrec_view_track *track, uint32_t table)
{
    bytes_truncate(&track->view.games[table], 0);
    track->view.dice[table] = (mrec_dice){0};
    memset(track->die_trends[table], 0, sizeof track->die_trends[table]);
}

static void serialize_layout(wire *w, mrec_view_track *track, const table_layout *target)
{
    table_layout next = *target;
    if (!table_layout_serialize(w, &next))
        return;
    for (uint32_t table = next.count; table < track->view.layout.count; table++)
        forget_table(track, table);
    track->view.layout = next;
}

static void serialize_evening(wire *w, evening_settings *evening, const evening_settings *target)
{
    evening_settings next = {0};
    if (!wire_reading(w))
        next = *target;
    if (evening_settings_serialize(w, &next))
        *evening = next;
}

static void serialize_entry(wire *w, roster_entry *entry)
{
    player_identity_serialize(w, &entry->player);
    player_look_serialize(w, &entry->look);
    table_number_serialize(w, &entry->table);
    wire_bool(w, &entry->guest);
    if (entry->guest)
        wire_bytes(w, entry->owner.bytes, PLAYER_KEY_BYTES);
}

void mrec_serialize_roster(wire *w, mrec_view_track *track, const mrec_view *target,
                           void (*serialize_player)(wire *w, roster_entry *entry))
{
    mrec_view *view = &track->view;
    uint32_t count = target->slot_count;
    wire_bits(w, &count, SLOT_BITS);
    if (!wire_require(w, count <= PLAYERS_MAX))
        return;
    for (uint32_t slot = count; slot < view->slot_count; slot++) {
        view->roster[slot] = (roster_entry){0};
        view->players[slot] = (mrec_player){0};
        memset(track->player_trends[slot], 0, sizeof track->player_trends[slot]);
    }
    view->slot_count = count;

    for (uint32_t slot = 0; slot < count; slot++) {
        roster_entry entry = {0};
        if (!wire_reading(w))
            entry = target->roster[slot];
        if (!mrec_flag(w, differ(&entry, &view->roster[slot], sizeof entry)))
            continue;
        wire_bool(w, &entry.in_use);
        if (entry.in_use)
            serialize_player(w, &entry);
        if (wire_ok(w))
            view->roster[slot] = entry;
    }
}

static void decode_game(wire *w, mrec_view_track *track, uint32_t table)
{
    const byte_buffer *bytes = &track->view.games[table];
    game_state *game = memory_zeroed(1, sizeof *game);
    wire inner = wire_reader(bytes->data, bytes->size);
    if (wire_require(w, game_state_serialize(&inner, game) && wire_finish(&inner) &&
                            game->table == table)) {
        game_state *replaced = track->games[table];
        track->games[table] = game;
        game = replaced;
    }
    free(game);
}

/* The exclusive-or with the last state is nearly all zeros, which the chunk's compression drops. */
void mrec_serialize_game(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t table)
{
    byte_buffer *game = &track->view.games[table];
    const byte_buffer *next = &target->games[table];
    uint32_t size = (uint32_t)next->size, size_before = (uint32_t)game->size;
    wire_bits(w, &size, 16);
    if (!wire_require(w, size > 0 && size <= GAME_STATE_BYTES_MAX))
        return;
    if (size > size_before)
        memset(bytes_extend(game, size - size_before), 0, size - size_before);
    bytes_truncate(game, size);
    for (uint32_t at = 0; at < size; at++) {
        uint32_t change = game->data[at] ^ next->data[at];
        wire_bits(w, &change, 8);
        game->data[at] ^= (uint8_t)change;
    }
    if (wire_reading(w))
        decode_game(w, track, table);
}

static void serialize_marks(wire *w, uint32_t *marks, uint32_t target)
{
    if (mrec_flag(w, *marks != target)) {
        wire_bits(w, &target, MARK_BITS);
        *marks = target;
    }
}

void mrec_serialize_players(wire *w, mrec_view_track *track, const mrec_view *target)
{
    for (uint32_t slot = 0; slot < track->view.slot_count; slot++) {
        mrec_player *player = &track->view.players[slot];
        const mrec_player *next = &target->players[slot];
        mrec_trend *trends = track->player_trends[slot];
        if (!mrec_flag(w, differ(player, next, sizeof *player))) {
            for (uint32_t i = 0; i < MREC_PLAYER_NUMBERS; i++)
                trends[i].step = 0;
            continue;
        }
        serialize_marks(w, &player->marks, next->marks);
        for (uint32_t i = 0; i < MREC_PLAYER_NUMBERS; i++)
            mrec_follow(w, &trends[i], &player->numbers[i], next->numbers[i],
                        i == 3 ? MREC_FACING_BITS : 32);
    }
}

void mrec_serialize_dice(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t table)
{
    mrec_dice *dice = &track->view.dice[table];
    const mrec_dice *next = &target->dice[table];
    serialize_marks(w, &dice->marks, next->marks);
    for (uint32_t die = 0; die < DICE_COUNT; die++)
        for (uint32_t i = 0; i < MREC_DIE_NUMBERS; i++)
            mrec_follow(w, &track->die_trends[table][die][i], &dice->numbers[die][i],
                        next->numbers[die][i], 32);
}

/* A reader's target is the view itself, so nothing differs and the flags decide. */
static void serialize_tables(wire *w, mrec_view_track *track, const mrec_view *target,
                             uint32_t parts)
{
    const mrec_view *view = &track->view;
    for (uint32_t table = 0; wire_ok(w) && table < view->layout.count; table++) {
        if (parts & MREC_VIEW_GAMES && mrec_flag(w, mrec_view_games_differ(view, target, table)))
            mrec_serialize_game(w, track, target, table);
        if (parts & MREC_VIEW_DICE &&
            mrec_flag(w, differ(&view->dice[table], &target->dice[table], sizeof(mrec_dice))))
            mrec_serialize_dice(w, track, target, table);
    }
}

static void require_games(wire *w, const mrec_view_track *track)
{
    for (uint32_t table = 0; wire_reading(w) && table < track->view.layout.count; table++)
        wire_require(w, track->view.games[table].size > 0 && track->games[table]);
}

bool mrec_view_serialize(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t *parts)
{
    if (!target)
        target = &track->view; /* a reader overwrites whatever is taken from it */
    wire_bits(w, parts, PART_BITS);
    if (*parts & MREC_VIEW_SETUP)
        mrec_serialize_setup(w, &track->view.setup, &target->setup);
    if (*parts & MREC_VIEW_LAYOUT)
        serialize_layout(w, track, &target->layout);
    if (*parts & MREC_VIEW_EVENING)
        serialize_evening(w, &track->view.evening, &target->evening);
    if (*parts & MREC_VIEW_ROSTER)
        mrec_serialize_roster(w, track, target, serialize_entry);
    if (*parts & MREC_VIEW_PLAYERS)
        mrec_serialize_players(w, track, target);
    serialize_tables(w, track, target, *parts);
    if (*parts & MREC_VIEW_LAYOUT)
        require_games(w, track);
    return wire_ok(w);
}

mrec_view_track *mrec_view_track_create(void)
{
    return memory_zeroed(1, sizeof(mrec_view_track));
}

void mrec_view_track_destroy(mrec_view_track *track)
{
    if (!track)
        return;
    mrec_view_free(&track->view);
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        free(track->games[table]);
    free(track);
}

/* The setup, the layout and the decoded games stay, for use if the record that replaces them is
 * damaged. */
void mrec_view_track_reset(mrec_view_track *track)
{
    mrec_view *view = &track->view;
    memset(view->roster, 0, view->slot_count * sizeof view->roster[0]);
    memset(view->players, 0, view->slot_count * sizeof view->players[0]);
    memset(track->player_trends, 0, view->slot_count * sizeof track->player_trends[0]);
    view->slot_count = 0;
    for (uint32_t table = 0; table < MAX(view->layout.count, 1); table++)
        forget_table(track, table);
}

const mrec_view *mrec_view_track_view(const mrec_view_track *track)
{
    return &track->view;
}

const game_state *mrec_view_track_game(const mrec_view_track *track, uint32_t table)
{
    static const game_state unread = {.turn = SEAT_NONE, .champion = SEAT_NONE};
    assert(table < TABLES_MAX);
    return track->games[table] ? track->games[table] : &unread;
}
