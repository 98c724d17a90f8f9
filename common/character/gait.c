#include "common/character/mover.h"

#define NATURAL_START_S 0.15f /* from rest to full speed */
#define NATURAL_AIR_START_S 0.4f
#define NATURAL_STOP_M 0.3f

/* What is left of a speed after a tick of damping: e^(-4/60) and e^(-0.4/60). */
#define ARCADE_GROUND_KEPT 0.93550699f
#define ARCADE_AIR_KEPT 0.99335551f
#define ARCADE_AIR_DAMPING 0.4f
/* Acceleration over damping in the air (8 / 0.4), as a multiple of that on the ground (25 / 4). */
#define ARCADE_AIR_SPEEDS 3.2f
#define ARCADE_STOPPED_MPS 0.005f

#define FALL_MAX_MPS 200.0f
#define SLIDE_LEAST_MPS 2.0f

static float top_speed(const character_config *config)
{
    return max_f(config->walk_speed_mps, config->run_speed_mps);
}

static inline v3 toward(v3 from, v3 to, float most)
{
    v3 change = v3_sub(to, from);
    float squared = v3_dot(change, change);
    return squared <= most * most ? to : v3_add_scaled(from, change, most / sqrtf(squared));
}

static v3 steer_natural(const mover *m, v3 velocity, v3 target, float speed)
{
    bool idle = v3_dot(target, target) == 0;
    if (!m->grounded)
        return idle ? velocity : toward(velocity, target, speed / NATURAL_AIR_START_S * TICK_S);
    float top = max_f(top_speed(m->config), SLIDE_LEAST_MPS);
    float braking = max_f(top * top / (2 * NATURAL_STOP_M), top / NATURAL_START_S);
    bool slowing =
        idle || v3_dot(velocity, target) < 0 || v3_dot(velocity, velocity) > 1.01f * speed * speed;
    return toward(velocity, target, (slowing ? braking : speed / NATURAL_START_S) * TICK_S);
}

/* The exact solution of dv/dt = acceleration - damping * v over one tick. */
static v3 steer_arcade(const mover *m, v3 velocity, v3 target)
{
    if (!m->grounded)
        return v3_lerp(v3_scale(target, ARCADE_AIR_SPEEDS), velocity, ARCADE_AIR_KEPT);
    return v3_within(v3_sub(velocity, target), ARCADE_STOPPED_MPS)
               ? target
               : v3_lerp(target, velocity, ARCADE_GROUND_KEPT);
}

void gait_steer(mover *m, bool running)
{
    float speed = running ? m->config->run_speed_mps : m->config->walk_speed_mps;
    v3 velocity = flat(m->velocity), target = v3_scale(m->wish, speed);
    velocity = m->config->preset == CHARACTER_ARCADE ? steer_arcade(m, velocity, target)
                                                     : steer_natural(m, velocity, target, speed);
    m->velocity = at_height(velocity, m->velocity.y);
}

float gait_apply_gravity(mover *m)
{
    float before = m->velocity.y, gravity = m->config->gravity_mps2;
    float after = m->config->preset == CHARACTER_ARCADE
                      ? before - (before + gravity / ARCADE_AIR_DAMPING) * (1 - ARCADE_AIR_KEPT)
                      : before - gravity * TICK_S;
    m->velocity.y = max_f(after, -FALL_MAX_MPS);
    return (before + m->velocity.y) * (0.5f * TICK_S);
}

void gait_cap_speed(mover *m)
{
    float most = max_f(top_speed(m->config), SLIDE_LEAST_MPS);
    if (m->config->preset == CHARACTER_ARCADE)
        most *= ARCADE_AIR_SPEEDS;
    float speed = v3_length(flat(m->velocity));
    if (speed > most)
        m->velocity = v3_scale(m->velocity, most / speed);
}
