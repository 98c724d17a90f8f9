#include "tests/support/scripted_evening.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/math/random.h"
#include "common/platform/log.h"
#include "server/sim/throw_source.h"

#include <stdlib.h>

enum { BOXES = 7, ABSENCE_FROM_TICK = 200, ABSENCE_TO_TICK = 260, GATHERING_TICKS = 900 };

typedef struct {
    int32_t turn; /* of the mouse, in heading steps a tick */
    uint16_t strafe;
} walker;

struct evening {
    evening_plan plan;
    loaded_level *levels[2];
    world *world;
    random_state random;
    throw_source throws;
    uint32_t command_count;
    command commands[FRAME_COMMANDS_MAX];
    character_input inputs[PLAYERS_MAX];
    walker walkers[PLAYERS_MAX];
};

/* The top slopes up by `rise` along x. */
static void add_box(level *built, bounds box, float rise)
{
    static const uint32_t corners[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        built->indices[3 * built->triangle_count + i] = built->vertex_count + corners[i];
    built->triangle_count += COUNT_OF(corners) / 3;
    for (uint32_t corner = 0; corner < 8; corner++)
        built->positions[built->vertex_count++] =
            (v3){corner & 1 ? box.max.x : box.min.x,
                 corner & 2 ? box.max.y + (corner & 1 ? rise : 0) : box.min.y,
                 corner & 4 ? box.max.z : box.min.z};
}

static loaded_level *build_yard(float side_m, float floor_y)
{
    v3 positions[8 * BOXES];
    uint32_t indices[36 * BOXES];
    level_material grey = {{0.5f, 0.5f, 0.5f, 1}, {0}, LEVEL_NO_TEXTURE, LEVEL_NO_TEXTURE};
    level_part whole = {.triangle_count = 12 * BOXES, .flags = PART_ORDINARY};
    level_spawn spawn = {.feet = {0, floor_y, 3}};
    level built = {.positions = positions,
                   .indices = indices,
                   .part_count = 1,
                   .parts = &whole,
                   .material_count = 1,
                   .materials = &grey,
                   .spawn_count = 1,
                   .spawns = &spawn,
                   .has_table_spot = true,
                   .table_spot = {0, floor_y, 0}};
    float half = side_m / 2;
    add_box(&built, (bounds){{-half, floor_y - 1, -half}, {half, floor_y, half}}, 0);
    add_box(&built, (bounds){{3.5f, floor_y - 1, -2}, {7, floor_y, 1}}, 1.5f);
    for (int step = 1; step <= BOXES - 2; step++) {
        float x = -3.2f - 0.4f * (float)step;
        add_box(&built, (bounds){{-7, floor_y, -3}, {x, floor_y + 0.18f * (float)step, 3}}, 0);
    }
    error_info error;
    loaded_level *yard = loaded_level_bake(&built, LEVEL_SIMULATED, &error);
    if (!yard)
        exit(error_report(&error));
    return yard;
}

evening *evening_create(const evening_plan *plan)
{
    evening *e = memory_zeroed(1, sizeof *e);
    e->plan = *plan;
    if (plan->floor_m == 0)
        e->plan.floor_m = 16;
    e->levels[0] =
        plan->loaded ? loaded_level_retain(plan->loaded) : build_yard(e->plan.floor_m, 0);
    e->levels[1] = build_yard(e->plan.floor_m, 0.25f);
    e->random = random_from_seed(plan->seed);
    e->throws = throw_source_from_seed(plan->seed);

    world_config config = world_config_default();
    config.players_max = MAX(plan->players, config.players_max);
    text_copy(config.evening.rules.prize_labels[TIER_ONE_RED], PRIZE_LABEL_BYTES, "+1 月饼");
    for (uint32_t tier = TIER_STRAIGHT; plan->few_prizes && tier < TIER_COUNT; tier++)
        config.evening.rules.prize_counts[tier] = tier < TIER_TWO_REDS ? 0 : 2;
    e->world = world_create(&config, e->levels[0]);
    return e;
}

void evening_destroy(evening *e)
{
    world_destroy(e->world);
    loaded_level_release(e->levels[0]);
    loaded_level_release(e->levels[1]);
    free(e);
}

const world *evening_world(const evening *e)
{
    return e->world;
}

static command *add_command(evening *e, command_kind kind, uint32_t slot)
{
    command *order = &e->commands[e->command_count++];
    memset(order, 0, sizeof *order);
    order->kind = kind;
    order->slot = (uint16_t)slot;
    return order;
}

static const char *given_name(const evening_plan *plan, uint32_t slot)
{
    for (uint32_t i = 0; plan->names && plan->names[i]; i++)
        if (i == slot)
            return plan->names[i];
    return NULL;
}

/* Those who play arrive beside the bowl, and in a wide level the rest arrive all over it. */
static void add_join(evening *e, uint32_t slot)
{
    command *order = add_command(e, COMMAND_JOIN, slot);
    player_identity *player = &order->join.player;
    random_state of_key = random_from_seed(slot);
    for (size_t i = 0; i < PLAYER_KEY_BYTES; i++)
        player->key.bytes[i] = (uint8_t)random_next(&of_key);
    if (given_name(&e->plan, slot))
        text_copy(player->name, NAME_BYTES, given_name(&e->plan, slot));
    else
        snprintf(player->name, NAME_BYTES, "Guest %u", slot);

    view_setup setup;
    world_setup(e->world, &setup);
    v3 outward = heading_direction((uint16_t)(slot * 25033));
    float distance_m = slot < e->plan.seated ? setup.bowl_reach_m - 1
                                             : random_between(&e->random, 8, e->plan.floor_m / 2);
    order->join.has_spawn = slot < e->plan.seated || e->plan.floor_m > 16;
    order->join.spawn = v3_add_scaled(setup.bowl.origin, outward, distance_m);
}

static void add_comings_and_goings(evening *e, uint32_t tick)
{
    const evening_plan *plan = &e->plan;
    for (uint32_t slot = 0; tick == 0 && slot < plan->players; slot++)
        add_join(e, slot);
    for (uint32_t slot = 0; tick == 0 && slot < plan->seated; slot++)
        add_command(e, COMMAND_SIT, slot);
    if (tick == ABSENCE_FROM_TICK && plan->players > 1) {
        add_command(e, COMMAND_LEAVE, plan->players - 1);
        add_command(e, COMMAND_PARK, plan->players - 2);
    }
    if (tick == ABSENCE_TO_TICK && plan->players > 1) {
        add_join(e, plan->players - 1);
        add_command(e, COMMAND_UNPARK, plan->players - 2);
    }
    if (tick + 1 == plan->level_change_tick)
        add_command(e, COMMAND_LEVEL, SLOT_NONE)->level = e->levels[1];
}

static void add_play(evening *e, uint32_t tick)
{
    const game_state *game = world_game(e->world, 0);
    if (e->plan.seated == 0 || tick % 30 != 10 || game->rolling)
        return;
    if (game->phase != GAME_PLAYING) {
        add_command(e, COMMAND_GAME_START, SLOT_NONE);
    } else if (game->turn != SEAT_NONE) {
        uint16_t strength = (uint16_t)(300 + random_below(&e->random, 400));
        e->commands[e->command_count++] =
            throw_source_command(&e->throws, tick, game->seats[game->turn].slot, strength);
    }
}

/* A hand's speed drifts, and trembles by about a fifth of a degree a tick. */
static void move_mouse(evening *e, character_input *input, walker *hand)
{
    hand->turn += (int32_t)random_below(&e->random, 161) - 80 - hand->turn / 16;
    int32_t tremble = (int32_t)random_below(&e->random, 65) - 32;
    input->facing = (uint16_t)(input->facing + hand->turn + tremble);
    if (random_below(&e->random, 45) == 0)
        hand->strafe = (uint16_t)((random_below(&e->random, 5) - 2) * (HEADING_STEPS / 8));
    input->heading = (uint16_t)(input->facing + hand->strafe);
}

static void steer(evening *e, uint32_t slot, v3 feet, uint32_t tick)
{
    character_input *input = &e->inputs[slot];
    evening_gait gait = e->plan.gait;
    if (gait == GAIT_MOUSE || (gait == GAIT_MIXED && slot % 2 == 0))
        move_mouse(e, input, &e->walkers[slot]);
    else if (random_below(&e->random, 90) == 0)
        input->facing = input->heading = (uint16_t)random_next(&e->random);

    bool gathering = e->plan.floor_m <= 16 && tick % GATHERING_TICKS > GATHERING_TICKS * 2 / 3;
    bool straying = !v3_within(feet, e->plan.floor_m / 2 - 2);
    if ((gathering || straying) && tick % 10 == slot % 10) {
        input->facing = input->heading = heading_toward(-feet.x, 3 - feet.z);
        e->walkers[slot].strafe = 0;
    }
    input->throttle = THROTTLE_FULL;
    input->buttons &= BUTTON_RUN;
    input->buttons ^= random_below(&e->random, 240) == 0 ? BUTTON_RUN : 0;
    input->buttons |= random_below(&e->random, 300) == 0 ? BUTTON_JUMP : 0;
}

frame evening_next_frame(evening *e)
{
    uint32_t tick = world_tick(e->world), slots = world_slot_count(e->world);
    e->command_count = 0;
    add_comings_and_goings(e, tick);
    add_play(e, tick);
    for (uint32_t slot = 0; slot < slots; slot++) {
        world_player player;
        if (world_get_player(e->world, slot, &player))
            steer(e, slot, character_feet(player.character), tick);
    }
    return (frame){e->commands, e->command_count, e->inputs, slots};
}

world_events evening_apply(evening *e, const frame *input)
{
    return world_step(e->world, input);
}

world_events evening_step(evening *e, recorder *recording)
{
    frame input = evening_next_frame(e);
    world_events events = evening_apply(e, &input);
    if (!recording)
        return events;
    uint32_t tick = world_tick(e->world);
    if (e->plan.chat_every_ticks && tick % e->plan.chat_every_ticks == 0) {
        room_event said = {.kind = EVENT_CHAT, .name = "阿嬷"};
        snprintf(said.text, sizeof said.text, "中秋快乐 %u", tick);
        recorder_event(recording, &said);
    }
    recorder_tick(recording, &input, e->world, events);
    return events;
}

uint64_t evening_record(const evening_plan *plan, uint32_t ticks, const char *path)
{
    error_info error;
    evening *e = evening_create(plan);
    recorder *recording =
        recorder_open(&(recorder_config){.path = path, .wait_for_disk = true}, e->world, &error);
    for (uint32_t tick = 0; recording && tick < ticks; tick++)
        evening_step(e, recording);
    if (!recording || !recorder_close(recording, e->world, &error))
        exit(error_report(&error));
    uint64_t hash = world_hash(e->world);
    evening_destroy(e);
    return hash;
}
