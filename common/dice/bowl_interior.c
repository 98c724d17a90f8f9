#include "common/dice/bowl_interior.h"

#include "common/math/trig.h"

#define LEAN_COSINE 0.96597f /* a hair under 15°, so that rounding never passes a greater lean */
/* Two dice side by side on a 15° slope differ less in height; one on another differs more. */
#define STACKED_RISE 0.95f
#define STACKED_RANGE 2.9f
#define EYE_DEPTH 0.85f

enum { MOUTH_RAYS = 16 };

bounds bowl_interior_region(const bowl_site *site, float unit_m)
{
    float depth = site->depth_m / unit_m, side = site->radius_m / unit_m + 6;
    return (bounds){{-side, -depth - 4, -side}, {side, 2 * side, side}};
}

bowl_interior bowl_interior_measure(const bowl_site *site, float unit_m,
                                    const dice_static_mesh *mesh)
{
    static const float depth_shares[] = {0.01f, 0.04f, 0.1f, 0.2f};
    bowl_interior interior = {.radius = site->radius_m / unit_m, .depth = site->depth_m / unit_m};
    float clear = 1;
    for (uint32_t ring = 0; ring < sizeof depth_shares / sizeof *depth_shares; ring++) {
        v3 middle = {0, -interior.depth * depth_shares[ring], 0};
        for (uint32_t i = 0; i < MOUTH_RAYS && interior.depth > 0; i++) {
            sin_cos turn = trig_turns((float)i / MOUTH_RAYS);
            v3 outside = v3_add_scaled(middle, (v3){turn.cos, 0, turn.sin}, interior.radius);
            clear = min_f(clear, static_mesh_sight(mesh, middle, outside));
        }
    }
    interior.mouth = interior.radius * clear;
    return interior;
}

static float across(v3 v)
{
    return sqrtf(v.x * v.x + v.z * v.z);
}

/* A pot may bulge beyond its rim, so only a die well clear of it is given up while it moves. */
bool bowl_interior_lost(const bowl_interior *interior, const die_body *die)
{
    return die->position.y < -2 * interior->depth - 4 ||
           (die->position.y < 0 && across(die->position) > 2 * interior->radius);
}

static v3 up_in(const die_body *die)
{
    die_frame frame = die_frame_of(die);
    return die_to_local(&frame, (v3){0, 1, 0});
}

static bool lies_on_another(const dice_bodies *bodies, uint32_t die)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        v3 apart = v3_sub(bodies->dice[die].position, bodies->dice[i].position);
        if (apart.y > STACKED_RISE && across(apart) < STACKED_RANGE)
            return true;
    }
    return false;
}

static bool holds_die(const bowl_interior *interior, const dice_static_mesh *mesh,
                      const dice_bodies *bodies, uint32_t index)
{
    if (bowl_interior_lost(interior, &bodies->dice[index]))
        return false;
    /* From low in the die, since in a shallow dish its centre is above the rim. */
    v3 at = v3_sub(bodies->dice[index].position, (v3){0, EYE_DEPTH, 0});
    if (at.y > 0)
        return across(at) < (lies_on_another(bodies, index) ? interior->radius : interior->mouth);
    /* Below the rim, only a die that is inside can see the opening. Several lines of sight get
     * round a spoon or a boss. */
    float aside = interior->mouth / 2;
    const v3 targets[] = {{0, 0, 0}, {aside, 0, 0}, {-aside, 0, 0}, {0, 0, aside}, {0, 0, -aside}};
    for (uint32_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (static_mesh_sight(mesh, at, targets[i]) == 1)
            return true;
    return false;
}

bool bowl_interior_holds(const bowl_interior *interior, const dice_static_mesh *mesh,
                         const dice_bodies *bodies)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        if (!holds_die(interior, mesh, bodies, i))
            return false;
    return true;
}

uint32_t dice_cocked(const dice_bodies *bodies)
{
    uint32_t cocked = 0;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        v3 up = up_in(&bodies->dice[i]);
        float upright = max_f(abs_f(up.x), max_f(abs_f(up.y), abs_f(up.z)));
        if (upright < LEAN_COSINE || lies_on_another(bodies, i))
            cocked |= 1u << i;
    }
    return cocked;
}

uint8_t die_top_face(const die_body *die)
{
    static const uint8_t positive_faces[] = {3, 1, 2};
    v3 up = up_in(die);
    uint32_t axis = die_major_axis(up);
    const float heights[] = {up.x, up.y, up.z};
    return heights[axis] > 0 ? positive_faces[axis] : (uint8_t)(7 - positive_faces[axis]);
}
