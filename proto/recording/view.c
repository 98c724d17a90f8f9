#include "proto/recording/view.h"

#include "proto/recording/chunk.h"

#define PLAYER_STEPS_PER_M 512.0f
#define DIE_STEPS_PER_M 8192.0f
#define ROTATION_STEPS 2048.0f

void mrec_view_free(mrec_view *view)
{
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        bytes_free(&view->games[table]);
}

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
        player->numbers[3] = pose->facing >> (16 - MREC_FACING_BITS);
        player->marks = (pose->flags & (POSE_PRESENT | POSE_GROUNDED)) | pose->teleports << 2;
    }
}

player_pose mrec_view_player(const mrec_view *view, uint32_t slot)
{
    const mrec_player *player = &view->players[slot];
    return (player_pose){.feet = restore_v3(player->numbers, PLAYER_STEPS_PER_M),
                         .facing = (uint16_t)(player->numbers[3] << (16 - MREC_FACING_BITS)),
                         .flags = player->marks & (POSE_PRESENT | POSE_GROUNDED),
                         .teleports = (uint8_t)(player->marks >> 2)};
}

void mrec_view_set_dice(mrec_view *view, uint32_t table, const dice_poses *dice)
{
    view->dice[table] = (mrec_dice){.marks = dice->visible | dice->moving << 1 | dice->throws << 2};
    for (uint32_t i = 0; dice->visible && i < DICE_COUNT; i++) {
        quat q = dice->dice[i].rotation;
        uint32_t *numbers = view->dice[table].numbers[i];
        quantize_v3(numbers, dice->dice[i].position, DIE_STEPS_PER_M);
        quantize_v3(numbers + 3, (v3){q.x, q.y, q.z}, ROTATION_STEPS);
        numbers[6] = quantize(q.w, ROTATION_STEPS);
    }
}

dice_poses mrec_dice_poses(const mrec_dice *recorded)
{
    uint32_t marks = recorded->marks;
    dice_poses dice = {.visible = marks & 1, .moving = marks & 2, .throws = (uint8_t)(marks >> 2)};
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        const uint32_t *numbers = recorded->numbers[i];
        v3 axis = restore_v3(numbers + 3, ROTATION_STEPS);
        dice.dice[i].position = restore_v3(numbers, DIE_STEPS_PER_M);
        dice.dice[i].rotation =
            quat_unit((quat){axis.x, axis.y, axis.z, restore(numbers[6], ROTATION_STEPS)});
    }
    return dice;
}

void mrec_view_set_game(mrec_view *view, uint32_t table, const game_state *game)
{
    uint8_t bytes[GAME_STATE_BYTES_MAX];
    wire w = wire_writer(bytes, sizeof bytes);
    bytes_truncate(&view->games[table], 0);
    if (game_state_serialize(&w, (game_state *)game))
        bytes_append(&view->games[table], bytes, wire_size(&w));
}

static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

bool mrec_view_games_differ(const mrec_view *a, const mrec_view *b, uint32_t table)
{
    return !mrec_span_equal(mrec_span_of(&a->games[table]), mrec_span_of(&b->games[table]));
}

/* By their coded forms, since the struct has padding. */
static bool evenings_differ(evening_settings a, evening_settings b)
{
    uint8_t a_bytes[EVENING_SETTINGS_BYTES_MAX], b_bytes[EVENING_SETTINGS_BYTES_MAX];
    wire a_wire = wire_writer(a_bytes, sizeof a_bytes),
         b_wire = wire_writer(b_bytes, sizeof b_bytes);
    evening_settings_serialize(&a_wire, &a);
    evening_settings_serialize(&b_wire, &b);
    return a_wire.bit != b_wire.bit || differ(a_bytes, b_bytes, wire_size(&a_wire));
}

static bool layouts_differ(const table_layout *a, const table_layout *b)
{
    return a->count != b->count || differ(&a->dice, &b->dice, sizeof a->dice) ||
           differ(a->bowls, b->bowls, b->count * sizeof a->bowls[0]);
}

uint32_t mrec_view_differences(const mrec_view *a, const mrec_view *b, uint32_t parts)
{
    uint32_t slots = b->slot_count, tables = b->layout.count, found = 0;
    if (parts & MREC_VIEW_SETUP && differ(&a->setup, &b->setup, sizeof a->setup))
        found |= MREC_VIEW_SETUP;
    if (parts & MREC_VIEW_LAYOUT && layouts_differ(&a->layout, &b->layout))
        found |= MREC_VIEW_LAYOUT;
    if (parts & MREC_VIEW_EVENING && differ(&a->evening, &b->evening, sizeof a->evening) &&
        evenings_differ(a->evening, b->evening))
        found |= MREC_VIEW_EVENING;
    if (parts & MREC_VIEW_ROSTER &&
        (a->slot_count != slots || differ(a->roster, b->roster, slots * sizeof a->roster[0])))
        found |= MREC_VIEW_ROSTER;
    for (uint32_t table = 0; parts & ~found & MREC_VIEW_GAMES && table < tables; table++)
        found |= mrec_view_games_differ(a, b, table) ? MREC_VIEW_GAMES : 0;
    if (parts & MREC_VIEW_PLAYERS && differ(a->players, b->players, slots * sizeof a->players[0]))
        found |= MREC_VIEW_PLAYERS;
    if (parts & MREC_VIEW_DICE && differ(a->dice, b->dice, tables * sizeof a->dice[0]))
        found |= MREC_VIEW_DICE;
    return found;
}
