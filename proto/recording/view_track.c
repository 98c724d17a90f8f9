#include "proto/recording/view_track.h"

#include "common/base/memory.h"
#include "proto/recording/coding.h"

#include <stdlib.h>

#define PLAYER_STEPS_PER_M 512.0f
#define DIE_STEPS_PER_M 8192.0f
#define ROTATION_STEPS 2048.0f
#define SETUP_FLOAT_MAX 1e6f

enum { PART_BITS = 5, FACING_BITS = 12, MARK_BITS = 10, SLOT_BITS = 16 };

struct mrec_view_track {
    mrec_view view;
    game_state game;
    mrec_trend player_trends[PLAYERS_MAX][MREC_PLAYER_NUMBERS];
    mrec_trend die_trends[DICE_COUNT][MREC_DIE_NUMBERS];
};

static uint32_t quantize(float value, float steps)
{
    return (uint32_t)round_to_int(value * steps);
}

static float restore(uint32_t number, float steps)
{
    return (float)(int32_t)number / steps;
}

static void quantize_v3(uint32_t numbers[3], v3 value, float steps)
{
    numbers[0] = quantize(value.x, steps);
    numbers[1] = quantize(value.y, steps);
    numbers[2] = quantize(value.z, steps);
}

static v3 restore_v3(const uint32_t numbers[3], float steps)
{
    return (v3){restore(numbers[0], steps), restore(numbers[1], steps), restore(numbers[2], steps)};
}

void mrec_view_set_players(mrec_view *view, const view_snapshot *snapshot)
{
    for (uint32_t slot = 0; slot < snapshot->slot_count; slot++) {
        const player_pose *pose = &snapshot->players[slot];
        mrec_player *player = &view->players[slot];
        *player = (mrec_player){0};
        if (!(pose->flags & POSE_PRESENT))
            continue;
        quantize_v3(player->numbers, pose->feet, PLAYER_STEPS_PER_M);
        player->numbers[3] = pose->facing >> (16 - FACING_BITS);
        player->marks = (pose->flags & (POSE_PRESENT | POSE_GROUNDED)) | pose->teleports << 2;
    }
}

player_pose mrec_view_player(const mrec_view *view, uint32_t slot)
{
    const mrec_player *player = &view->players[slot];
    return (player_pose){.feet = restore_v3(player->numbers, PLAYER_STEPS_PER_M),
                         .facing = (uint16_t)(player->numbers[3] << (16 - FACING_BITS)),
                         .flags = player->marks & (POSE_PRESENT | POSE_GROUNDED),
                         .teleports = (uint8_t)(player->marks >> 2)};
}

void mrec_view_set_dice(mrec_view *view, const dice_poses *dice)
{
    view->dice = (mrec_dice){.marks = dice->visible | dice->moving << 1 | dice->throws << 2};
    for (uint32_t i = 0; dice->visible && i < DICE_COUNT; i++) {
        quat q = dice->dice[i].rotation;
        uint32_t *numbers = view->dice.numbers[i];
        quantize_v3(numbers, dice->dice[i].position, DIE_STEPS_PER_M);
        quantize_v3(numbers + 3, (v3){q.x, q.y, q.z}, ROTATION_STEPS);
        numbers[6] = quantize(q.w, ROTATION_STEPS);
    }
}

dice_poses mrec_view_dice(const mrec_view *view)
{
    uint32_t marks = view->dice.marks;
    dice_poses dice = {.visible = marks & 1, .moving = marks & 2, .throws = (uint8_t)(marks >> 2)};
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        const uint32_t *numbers = view->dice.numbers[i];
        v3 axis = restore_v3(numbers + 3, ROTATION_STEPS);
        dice.dice[i].position = restore_v3(numbers, DIE_STEPS_PER_M);
        dice.dice[i].rotation =
            quat_unit((quat){axis.x, axis.y, axis.z, restore(numbers[6], ROTATION_STEPS)});
    }
    return dice;
}

void mrec_view_set_game(mrec_view *view, const game_state *game)
{
    game_state copy = *game;
    wire w = wire_writer(view->game, sizeof view->game);
    view->game_size = game_state_serialize(&w, &copy) ? (uint32_t)wire_size(&w) : 0;
}

static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

uint32_t mrec_view_differences(const mrec_view *a, const mrec_view *b, uint32_t parts)
{
    uint32_t slots = b->slot_count, found = 0;
    if (parts & MREC_VIEW_SETUP && differ(&a->setup, &b->setup, sizeof a->setup))
        found |= MREC_VIEW_SETUP;
    if (parts & MREC_VIEW_ROSTER &&
        (a->slot_count != slots || differ(a->roster, b->roster, slots * sizeof a->roster[0])))
        found |= MREC_VIEW_ROSTER;
    if (parts & MREC_VIEW_GAME &&
        (a->game_size != b->game_size || differ(a->game, b->game, b->game_size)))
        found |= MREC_VIEW_GAME;
    if (parts & MREC_VIEW_PLAYERS && differ(a->players, b->players, slots * sizeof a->players[0]))
        found |= MREC_VIEW_PLAYERS;
    if (parts & MREC_VIEW_DICE && differ(&a->dice, &b->dice, sizeof a->dice))
        found |= MREC_VIEW_DICE;
    return found;
}

/* Field by field, so that the structs can grow while the format stands still. */
static void serialize_setup(wire *w, view_setup *setup, const view_setup *target)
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

static void serialize_roster(wire *w, mrec_view_track *track, const mrec_view *target)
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
            player_identity_serialize(w, &entry.player);
        if (wire_ok(w))
            view->roster[slot] = entry;
    }
}

/* The exclusive-or with the last state is nearly all zeros, which the chunk's compression drops. */
static void serialize_game(wire *w, mrec_view_track *track, const mrec_view *target)
{
    mrec_view *view = &track->view;
    uint32_t size = target->game_size;
    wire_bits(w, &size, 16);
    if (!wire_require(w, size > 0 && size <= sizeof view->game))
        return;
    for (uint32_t at = 0; at < size; at++) {
        uint8_t before = at < view->game_size ? view->game[at] : 0;
        uint32_t change = before ^ target->game[at];
        wire_bits(w, &change, 8);
        view->game[at] = (uint8_t)(before ^ change);
    }
    view->game_size = size;

    if (wire_reading(w)) {
        game_state game = {0};
        wire inner = wire_reader(view->game, size);
        if (wire_require(w, game_state_serialize(&inner, &game) && wire_finish(&inner)))
            track->game = game;
    }
}

static void serialize_marks(wire *w, uint32_t *marks, uint32_t target)
{
    if (mrec_flag(w, *marks != target)) {
        wire_bits(w, &target, MARK_BITS);
        *marks = target;
    }
}

static void serialize_players(wire *w, mrec_view_track *track, const mrec_view *target)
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
                        i == 3 ? FACING_BITS : 32);
    }
}

static void serialize_dice(wire *w, mrec_view_track *track, const mrec_dice *target)
{
    mrec_dice *dice = &track->view.dice;
    serialize_marks(w, &dice->marks, target->marks);
    for (uint32_t die = 0; die < DICE_COUNT; die++)
        for (uint32_t i = 0; i < MREC_DIE_NUMBERS; i++)
            mrec_follow(w, &track->die_trends[die][i], &dice->numbers[die][i],
                        target->numbers[die][i], 32);
}

bool mrec_view_serialize(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t *parts)
{
    if (!target)
        target = &track->view; /* a reader overwrites whatever is taken from it */
    wire_bits(w, parts, PART_BITS);
    if (*parts & MREC_VIEW_SETUP)
        serialize_setup(w, &track->view.setup, &target->setup);
    if (*parts & MREC_VIEW_ROSTER)
        serialize_roster(w, track, target);
    if (*parts & MREC_VIEW_GAME)
        serialize_game(w, track, target);
    if (*parts & MREC_VIEW_PLAYERS)
        serialize_players(w, track, target);
    if (*parts & MREC_VIEW_DICE)
        serialize_dice(w, track, &target->dice);
    return wire_ok(w);
}

mrec_view_track *mrec_view_track_create(void)
{
    return memory_zeroed(1, sizeof(mrec_view_track));
}

void mrec_view_track_destroy(mrec_view_track *track)
{
    free(track);
}

/* The setup and the decoded game stay, for use if the record that replaces them is damaged. */
void mrec_view_track_reset(mrec_view_track *track)
{
    mrec_view *view = &track->view;
    memset(view->roster, 0, view->slot_count * sizeof view->roster[0]);
    memset(view->players, 0, view->slot_count * sizeof view->players[0]);
    memset(track->player_trends, 0, view->slot_count * sizeof track->player_trends[0]);
    memset(track->die_trends, 0, sizeof track->die_trends);
    view->dice = (mrec_dice){0};
    view->slot_count = view->game_size = 0;
}

const mrec_view *mrec_view_track_view(const mrec_view_track *track)
{
    return &track->view;
}

const game_state *mrec_view_track_game(const mrec_view_track *track)
{
    return &track->game;
}
