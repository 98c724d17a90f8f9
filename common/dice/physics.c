#include "common/dice/physics.h"

#include "common/base/memory.h"
#include "common/dice/steps.h"

#define STILL_DISTANCE 0.02f
#define SLEEP_TIME 5.0f

enum { SLEEP_TICKS_MIN = 18 };

dice_physics physics_from_config(const dice_config *config)
{
    float unit_m = config->size_m / 2;
    float tick = TICK_S * sqrtf(config->gravity_mps2 / unit_m);
    return (dice_physics){.unit_m = unit_m,
                          .unit_mps = sqrtf(config->gravity_mps2 * unit_m),
                          .tick = tick,
                          .friction = config->friction,
                          .restitution = config->restitution,
                          .sleep_ticks =
                              (uint32_t)MAX(round_to_int(SLEEP_TIME / tick), SLEEP_TICKS_MIN)};
}

/* Stillness goes by distance, not speed: a die that teeters slowly is still on its way. */
static void count_stillness(const dice_physics *physics, die_body *die)
{
    v3 drift = v3_sub(die->position, die->anchor_position);
    quat turn = quat_mul(die->rotation, quat_conjugate(die->anchor_rotation));
    float squared =
        v3_dot(drift, drift) + 4 * (turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    if (squared > STILL_DISTANCE * STILL_DISTANCE) {
        die->anchor_position = die->position;
        die->anchor_rotation = die->rotation;
        die->still_ticks = 0;
    } else if (++die->still_ticks >= physics->sleep_ticks) {
        die->still_ticks = physics->sleep_ticks;
        die->velocity = die->spin = (v3){0};
    }
}

dice_blows physics_tick(const dice_physics *physics, const dice_static_mesh *mesh,
                        dice_bodies *bodies)
{
    dice_blows blows = SIMD_PICK(steps_take)(physics, mesh, bodies);
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        count_stillness(physics, &bodies->dice[i]);
    return blows;
}

bool physics_at_rest(const dice_physics *physics, const dice_bodies *bodies)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        if (bodies->dice[i].still_ticks < physics->sleep_ticks)
            return false;
    return true;
}
