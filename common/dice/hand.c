#include "common/dice/hand.h"

#include "common/math/trig.h"

/* Dice this far apart cannot overlap, however they are turned. */
#define SPACING 3.55f
#define RELEASE_HEIGHT 1.8f
#define RAGGEDNESS 0.4f

/* In units of natural_speed. The dice circle the bowl as they drop, as from a turned wrist. */
#define WEAKEST_SPEED 0.55f
#define STRONGEST_SPEED 1.35f
#define SWIRL_SHARE 0.9f
#define DROP_SHARE 0.4f

/* A point in the unit disc, by rejection, to avoid trigonometry. Returns its length squared. */
static float random_in_disc(random_state *random, float *x, float *y)
{
    for (;;) {
        *x = random_between(random, -1, 1);
        *y = random_between(random, -1, 1);
        float squared = *x * *x + *y * *y;
        if (squared < 1 && squared > 1e-12f)
            return squared;
    }
}

/* Marsaglia, "Choosing a Point from the Surface of a Sphere", for four dimensions. */
quat hand_random_rotation(random_state *random)
{
    quat q;
    float first = random_in_disc(random, &q.x, &q.y);
    float second = random_in_disc(random, &q.z, &q.w);
    float scale = sqrtf((1 - first) / second);
    return quat_unit((quat){q.x, q.y, q.z * scale, q.w * scale});
}

static v3 random_in_cube(random_state *random, float half)
{
    float x = random_between(random, -half, half);
    float y = random_between(random, -half, half);
    float z = random_between(random, -half, half);
    return (v3){x, y, z};
}

/* What a fall through half the depth gives: the energy to jump the rim grows with the depth. */
static float natural_speed(const bowl_interior *interior)
{
    return sqrtf(clamp_f(interior->depth, 0.5f, max_f(interior->mouth, 0.5f)));
}

typedef struct {
    uint32_t per_ring;
    float radius;
} handful;

/* One ring of six where the mouth has room for it, or else a taller stack of smaller rings. */
static handful handful_for(const bowl_interior *interior)
{
    static const handful rings[] = {{6, SPACING}, {3, SPACING * 0.578f}, {2, SPACING / 2}};
    for (uint32_t i = 0; i < sizeof rings / sizeof *rings; i++)
        if (interior->mouth > rings[i].radius + DIE_CORNER_RADIUS)
            return rings[i];
    return (handful){1, 0};
}

void hand_throw(const bowl_interior *interior, float strength, random_state *facing,
                random_state *motion, dice_bodies *bodies)
{
    handful hand = handful_for(interior);
    float speed = natural_speed(interior) * lerp_f(WEAKEST_SPEED, STRONGEST_SPEED, strength);
    /* Sideways speed is held to what still lands the dice inside. */
    float room = max_f(interior->mouth - hand.radius - DIE_CORNER_RADIUS, 0);
    float sideways = min_f(speed * SWIRL_SHARE, room * 0.5f);
    float start = random_unit(motion);
    float swirl = random_below(motion, 2) ? sideways : -sideways;

    *bodies = (dice_bodies){0};
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_body *die = &bodies->dice[i];
        uint32_t ring = i / hand.per_ring;
        sin_cos place = trig_turns(start + ((float)i + (float)ring / 2) / (float)hand.per_ring);
        float lift = random_between(motion, 0, RAGGEDNESS);
        die->position = (v3){place.cos * hand.radius,
                             RELEASE_HEIGHT + (float)ring * (SPACING + RAGGEDNESS) + lift,
                             place.sin * hand.radius};
        v3 cast = {-place.sin * swirl, -speed * DROP_SHARE, place.cos * swirl};
        die->velocity = v3_add(cast, random_in_cube(motion, sideways * 0.2f));
        die->spin = random_in_cube(motion, lerp_f(0.6f, 1.2f, strength));
        die->rotation = hand_random_rotation(facing);
    }
}

float hand_hardest_landing(const bowl_interior *interior)
{
    float thrown = natural_speed(interior) * STRONGEST_SPEED;
    return sqrtf(thrown * thrown + 2 * (interior->depth + RELEASE_HEIGHT));
}

/* The level direction in which a die has most room: off its neighbours, and off the wall. */
static v3 way_clear(const bowl_interior *interior, const dice_bodies *bodies, uint32_t die)
{
    v3 at = bodies->dice[die].position;
    v3 way = v3_scale(at, -1 / max_f(interior->mouth, 1));
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        v3 apart = v3_sub(at, bodies->dice[i].position);
        float squared = v3_dot(apart, apart);
        if (i != die && squared < SPACING * SPACING)
            way = v3_add_scaled(way, apart, 1 / max_f(squared, 1));
    }
    return v3_unit_or((v3){way.x, 0, way.z}, (v3){0});
}

void hand_tap(const bowl_interior *interior, uint32_t cocked, uint32_t earlier,
              random_state *random, dice_bodies *bodies)
{
    float force = 1 + 0.25f * (float)earlier;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_body *die = &bodies->dice[i];
        /* Too little to turn over a die that lies flat, which takes a rise of 0.41. */
        v3 hop = v3_add((v3){0, 0.45f, 0}, random_in_cube(random, 0.15f));
        if (cocked >> i & 1) {
            hop = v3_add_scaled(v3_scale(hop, 2), way_clear(interior, bodies, i), 0.6f);
            hop = v3_scale(hop, force);
            die->spin = random_in_cube(random, 0.3f * force);
        }
        die->velocity = hop;
        die->still_ticks = 0;
    }
}
