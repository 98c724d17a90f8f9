#include "common/base/memory.h"
#include "common/character/mover.h"

#include <assert.h>
#include <stdlib.h>

enum { STANCE_UNPLACED, STANCE_AIRBORNE, STANCE_GROUNDED };

/* A jump counts for this long after an edge, and a press for this long before landing. */
enum { COYOTE_TICKS = 7, JUMP_TICKS = 8 };
/* Someone held up by other players edges sideways, and in the end squeezes through them. */
enum { SIDESTEP_TICKS = TICK_HZ / 2, SQUEEZE_TICKS = 3 * TICK_HZ };

#define REACH_M 1e6f
/* Nearer the origin than this, a float is fine enough by itself. */
#define FINE_FROM_M 64.0f
#define CACHE_LEAD_S 0.5f
#define CACHE_LEAD_MAX_M 3.0f

character_cache *character_cache_create(void)
{
    return memory_zeroed(1, sizeof(character_cache));
}

void character_cache_destroy(character_cache *cache)
{
    free(cache);
}

void character_cache_clear(character_cache *cache)
{
    /* Writing to one that was never used would make its page resident. */
    if (cache->triangles.filled)
        cache->triangles.filled = false;
}

character_state character_at(v3 feet, uint16_t facing)
{
    return (character_state){.feet = feet, .facing = facing, .stance = STANCE_UNPLACED};
}

bool character_state_valid(const character_state *state)
{
    return v3_within(state->feet, REACH_M) && v3_within(state->fine, 1) &&
           v3_within(state->velocity, SPEED_MAX_MPS) && abs_f(state->tread_m) <= 100 &&
           state->facing < HEADING_STEPS && state->stance <= STANCE_GROUNDED &&
           state->coyote_ticks <= COYOTE_TICKS && state->jump_ticks <= JUMP_TICKS &&
           state->stalled_ticks <= SQUEEZE_TICKS;
}

v3 character_feet(const character_state *state)
{
    return state->feet;
}

v3 character_velocity(const character_state *state)
{
    return state->velocity;
}

uint16_t character_facing(const character_state *state)
{
    return (uint16_t)state->facing;
}

bool character_grounded(const character_state *state)
{
    return state->stance == STANCE_GROUNDED;
}

static v3 clamp_axes(v3 a, float most)
{
    return v3_min(v3_max(a, (v3){-most, -most, -most}), (v3){most, most, most});
}

static float rounding_loss(float origin, float moved, float sum)
{
    return abs_f(sum) < FINE_FROM_M || abs_f(sum) >= REACH_M ? 0 : moved - (sum - origin);
}

static void store(const mover *m, character_state *state)
{
    v3 feet = clamp_axes(v3_add(m->origin, m->feet), REACH_M);
    state->feet = feet;
    state->fine = (v3){rounding_loss(m->origin.x, m->feet.x, feet.x),
                       rounding_loss(m->origin.y, m->feet.y, feet.y),
                       rounding_loss(m->origin.z, m->feet.z, feet.z)};
    /* Adding zero turns -0 into 0. */
    state->velocity = v3_add(clamp_axes(m->velocity, SPEED_MAX_MPS), (v3){0});
    state->tread_m = m->grounded ? clamp_f(m->tread_y - m->feet.y, -100, 100) : 0;
    state->stance = m->grounded ? STANCE_GROUNDED : STANCE_AIRBORNE;
}

static void update_jump(mover *m, character_state *state, bool pressed)
{
    if (pressed && m->config->jump_speed_mps > 0)
        state->jump_ticks = JUMP_TICKS;
    if (m->grounded)
        state->coyote_ticks = COYOTE_TICKS;
    else if (state->coyote_ticks > 0)
        state->coyote_ticks--;

    if (state->jump_ticks > 0 && state->coyote_ticks > 0) {
        m->velocity.y = m->config->jump_speed_mps;
        m->grounded = false;
        state->jump_ticks = state->coyote_ticks = 0;
    } else if (state->jump_ticks > 0) {
        state->jump_ticks--;
    }
}

/* A push may turn a character, but adds no speed to one that is already faster than the push. */
static inline v3 stride_of(const mover *m, v3 push)
{
    v3 own = v3_scale(flat(m->velocity), TICK_S), both = v3_add(own, push);
    float most = max_f(v3_dot(own, own), v3_dot(push, push)), squared = v3_dot(both, both);
    return squared > most ? v3_scale(both, sqrtf(most / squared)) : both;
}

static void move_in_strides(mover *m, v3 push)
{
    float rise = m->grounded ? 0 : gait_apply_gravity(m);
    float across_m = v3_length(stride_of(m, push));
    if (across_m == 0 && m->grounded)
        return;
    int strides = 1;
    float share = 1;
    if (across_m > m->stride_m) {
        strides += floor_to_int(across_m / m->stride_m);
        share /= (float)strides;
    }
    for (int i = 0; i < strides; i++) {
        v3 move = v3_scale(stride_of(m, push), share);
        bool flying = !m->grounded && rise != 0;
        float wanted_y = m->feet.y + rise * share;
        column here;
        slide_across(m, move, share * TICK_S, rise * share, &here);
        /* A slope may have lifted a jumper further than the jump would. */
        if (flying && (rise < 0 || wanted_y > m->feet.y))
            fall_toward(m, &here, wanted_y);
        if (m->grounded)
            rise = 0;
    }
}

static v3 wish_of(character_input input)
{
    if (input.throttle == 0)
        return (v3){0};
    return v3_scale(heading_direction(input.heading),
                    (float)MIN(input.throttle, THROTTLE_FULL) / THROTTLE_FULL);
}

static uint32_t count_stall(const mover *m, const character_neighbours *neighbours, v3 wish,
                            uint32_t ticks)
{
    if (v3_dot(wish, wish) == 0)
        return 0;
    if (ticks == SQUEEZE_TICKS)
        return SIMD_PICK(neighbours_overlap)(m, neighbours) ? ticks : 0;
    float progress_m = v3_dot(v3_sub(m->feet, m->start), wish);
    float creeping_m = 0.1f * min_f(m->config->walk_speed_mps, 4) * TICK_S * v3_dot(wish, wish);
    if (m->met_player && progress_m < creeping_m)
        return ticks + 1;
    return ticks > 0 ? ticks - 1 : 0; /* not at once, or jostling could hold someone for good */
}

static inline bool at_rest(const character_state *state, character_input input)
{
    return state->stance == STANCE_GROUNDED && input.throttle == 0 &&
           !(input.buttons & BUTTON_JUMP) && v3_within(state->velocity, 0) &&
           state->coyote_ticks == COYOTE_TICKS && state->jump_ticks == 0 &&
           state->stalled_ticks == 0;
}

void character_step_among(const character_config *config, const collide_scene *scene,
                          character_cache *cache, character_state *state, character_input input,
                          const character_neighbours *neighbours)
{
    assert(neighbours->count <= NEIGHBOURS_MAX && state->stance <= STANCE_GROUNDED);
    state->facing = input.facing;
    if (neighbours->count == 0 && at_rest(state, input))
        return;

    v3 wish = wish_of(input), push = {0};
    if (cache->slope.grade == 0 || cache->slope.degrees != config->max_slope_degrees)
        cache->slope = slope_limit_of(config);
    mover m = mover_for(config, scene, cache->slope, &cache->triangles, state->feet);
    m.start = m.feet = state->fine;
    m.velocity = state->velocity;
    m.grounded = state->stance == STANCE_GROUNDED;
    m.tread_y = m.feet.y + state->tread_m;
    if (neighbours->count > 0) {
        push = SIMD_PICK(neighbours_push)(&m, neighbours, wish);
        m.pushed = !v3_within(push, 0);
        if (!m.pushed && at_rest(state, input))
            return;
        /* Those who are only pushed are not blocked, or a heap would lock itself together. */
        bool driven = input.throttle > 0 || !v3_within(flat(m.velocity), 0);
        m.blockers = driven && state->stalled_ticks < SQUEEZE_TICKS ? neighbours : NULL;
    }
    if (state->stance == STANCE_UNPLACED)
        placement_settle(&m);

    bool sidestepping = state->stalled_ticks >= SIDESTEP_TICKS && m.blockers;
    m.wish =
        sidestepping ? v3_add_scaled(v3_scale(wish, 0.8f), (v3){-wish.z, 0, wish.x}, 0.6f) : wish;
    gait_steer(&m, input.buttons & BUTTON_RUN);
    update_jump(&m, state, input.buttons & BUTTON_JUMP);
    cache->triangles.lead = clamp_axes(v3_scale(m.velocity, CACHE_LEAD_S), CACHE_LEAD_MAX_M);
    move_in_strides(&m, push);

    state->stalled_ticks =
        neighbours->count > 0 ? count_stall(&m, neighbours, wish, state->stalled_ticks) : 0;
    store(&m, state);
}

void character_step(const character_config *config, const collide_scene *scene,
                    character_cache *cache, character_state *state, character_input input)
{
    static const character_neighbours nobody;
    character_step_among(config, scene, cache, state, input, &nobody);
}
