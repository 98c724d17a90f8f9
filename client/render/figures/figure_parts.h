/* What each festival figure is made of. It is 1.8 m tall, and stands on the origin facing +Z. */
#pragma once

#include "common/math/vector.h"
#include "common/model/player.h"

/* In place of a colour: the player's own, and the figure's `skin`. */
enum { CLOTH = 0, SKIN = 1 };

/* An egg. One that is off the middle has a twin on the other side. */
typedef struct {
    v3 centre, radii;
    uint32_t colour;
    int coarsest;       /* the last level of detail that has it */
    float taper;        /* above 0, it narrows toward the top */
    float lean_degrees; /* of its top, outward */
    float swing, joint_y;
} body_part;

typedef struct {
    const body_part *parts;
    size_t count;
} part_list;

typedef struct {
    uint32_t skin;
    part_list lists[3];
} figure_plan;

extern const figure_plan figure_plans[FIGURE_COUNT];
