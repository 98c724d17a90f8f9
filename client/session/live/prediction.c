#include "client/session/live/prediction.h"

#include "client/session/live/track.h"

#define SAME_SPOT_M 0.001f
#define FADE_PER_S 10.0f
#define FADED_ERROR_MOST_M 4.0f /* a greater correction is shown at once */

void prediction_free(prediction *p)
{
    character_cache_destroy(p->cache);
}

void prediction_begin(prediction *p, const character_config *config, collide_scene scene)
{
    character_cache *cache = p->cache ? p->cache : character_cache_create();
    character_cache_clear(cache);
    *p = (prediction){.config = *config, .scene = scene, .cache = cache};
}

static character_state *state_at(prediction *p, uint32_t tick)
{
    return &p->states[tick % INPUT_RING_TICKS];
}

static character_neighbours neighbours_at(const prediction *p, v3 feet)
{
    const character_config *body = &p->config;
    float reach_m = 2 * body->radius_m + max_f(body->walk_speed_mps, body->run_speed_mps) * TICK_S;
    character_neighbours neighbours = {0};
    for (uint32_t i = 0; i < p->bystander_count && neighbours.count < NEIGHBOURS_MAX; i++) {
        v3 offset = v3_sub(p->bystanders[i], feet);
        float across_m = v3_length((v3){offset.x, 0, offset.z});
        if (across_m > SAME_SPOT_M && across_m <= reach_m && abs_f(offset.y) < body->height_m)
            character_neighbours_put(&neighbours, neighbours.count++, offset);
    }
    return neighbours;
}

uint32_t prediction_advance(prediction *p, const input_log *inputs)
{
    uint32_t steps = 0;
    for (; p->started && p->tick < inputs->newest_tick && steps < INPUT_RING_TICKS; steps++) {
        character_state state = *state_at(p, p->tick++);
        character_input input = {.facing = character_facing(&state)};
        input_log_get(inputs, p->tick, &input);
        character_neighbours neighbours = neighbours_at(p, character_feet(&state));
        character_step_among(&p->config, &p->scene, p->cache, &state, input, &neighbours);
        *state_at(p, p->tick) = state;
        p->first_tick += p->tick - p->first_tick == INPUT_RING_TICKS;
    }
    return steps;
}

/* Bits, not values: only then will every later step agree too. */
static bool same_state(const character_state *a, const character_state *b)
{
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

float prediction_correct(prediction *p, const input_log *inputs, uint32_t tick,
                         const character_state *exact, bool teleported)
{
    bool foreseen = p->started && tick >= p->first_tick && tick <= p->tick;
    if (foreseen && same_state(state_at(p, tick), exact))
        return 0;

    bool was_started = p->started;
    v3 before = character_feet(state_at(p, p->tick));
    p->started = true;
    p->first_tick = p->tick = tick;
    *state_at(p, tick) = *exact;
    prediction_advance(p, inputs);

    v3 moved = v3_sub(before, character_feet(state_at(p, p->tick)));
    p->error = v3_add(p->error, moved);
    if (!was_started || teleported || v3_length(p->error) > FADED_ERROR_MOST_M)
        p->error = (v3){0};
    return was_started && !teleported ? v3_length(moved) : 0;
}

void prediction_pose(prediction *p, float fraction, float elapsed_s, player_pose *pose)
{
    const character_state *to = state_at(p, p->tick);
    const character_state *from = p->tick > p->first_tick ? state_at(p, p->tick - 1) : to;
    p->error = v3_scale(p->error, expf(-FADE_PER_S * elapsed_s));

    pose->feet = v3_add(v3_lerp(character_feet(from), character_feet(to), fraction), p->error);
    pose->velocity = v3_lerp(character_velocity(from), character_velocity(to), fraction);
    pose->facing = heading_blend(character_facing(from), character_facing(to), fraction);
    pose->flags = POSE_PRESENT | (character_grounded(to) ? POSE_GROUNDED : 0);
}
