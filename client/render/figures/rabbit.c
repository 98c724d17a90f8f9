#include "client/render/figures/rabbit.h"

#include "common/base/memory.h"

enum { CLOTH = 0, FUR = 0xfaf4ea, PINK = 0xf4a3a8, INK = 0x241618, GOLD = 0xf0c050 };

/* An egg. One that is off the middle has a twin on the other side. */
typedef struct {
    v3 centre, radii;
    uint32_t colour;
    int coarsest;       /* the last level of detail that has it */
    float taper;        /* above 0, it narrows toward the top */
    float lean_degrees; /* of its top, outward */
    float swing, joint_y;
} body_part;

static const body_part body_parts[] = {
    {{0, 0.64f, 0}, {0.31f, 0.44f, 0.27f}, CLOTH, 2, 0.22f},                            /* jacket */
    {{0, 1.2f, 0.01f}, {0.285f, 0.245f, 0.255f}, FUR, 2, 0.12f},                        /* head */
    {{0.125f, 1.59f, -0.02f}, {0.07f, 0.23f, 0.045f}, FUR, 2, -0.2f, 11, 0.14f, 1.38f}, /* ear */
    {{0.127f, 1.6f, 0.008f}, {0.04f, 0.165f, 0.024f}, PINK, 1, -0.2f, 11, 0.14f, 1.38f},
    {{0.13f, 0.22f, 0}, {0.095f, 0.2f, 0.1f}, FUR, 2, -0.2f, 0, 1, 0.46f},          /* leg */
    {{0.13f, 0.06f, 0.06f}, {0.09f, 0.06f, 0.16f}, FUR, 1, 0, 0, 1, 0.46f},         /* foot */
    {{0.29f, 0.76f, 0}, {0.09f, 0.21f, 0.095f}, CLOTH, 2, 0.2f, -24, -0.9f, 0.92f}, /* sleeve */
    {{0.37f, 0.57f, 0}, {0.06f, 0.065f, 0.06f}, FUR, 1, 0, 0, -0.9f, 0.92f},        /* paw */
    {{0, 0.42f, -0.3f}, {0.09f, 0.09f, 0.09f}, FUR, 1},                             /* tail */
    {{0, 0.975f, 0}, {0.2f, 0.05f, 0.185f}, GOLD, 1},                               /* collar */
    {{0.11f, 1.235f, 0.222f}, {0.03f, 0.042f, 0.025f}, INK, 2},                     /* eye */
    {{0.103f, 1.252f, 0.242f}, {0.009f, 0.01f, 0.007f}, FUR, 0},
    {{0, 1.17f, 0.262f}, {0.027f, 0.019f, 0.02f}, 0xe0707c, 1},   /* nose */
    {{0.172f, 1.145f, 0.183f}, {0.045f, 0.03f, 0.032f}, PINK, 0}, /* cheek */
    {{0, 0.83f, 0.215f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},       /* buttons */
    {{0, 0.72f, 0.25f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},
    {{0, 0.61f, 0.268f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},
};

static shape_vertex egg_vertex(const void *context, float u, float v)
{
    const body_part *part = context;
    float around = 2 * GLM_PIf * u, up = GLM_PIf * (v - 0.5f);
    vec3 ball = {sinf(around) * cosf(up), sinf(up), cosf(around) * cosf(up)};
    float girth = 1 - part->taper * ball[1];
    vec3 radii = {part->radii.x * girth, part->radii.y, part->radii.z * girth}, point, normal;
    glm_vec3_mul(ball, radii, point);
    ball[1] += part->taper * cosf(up) * cosf(up) / girth;
    glm_vec3_div(ball, radii, normal);
    glm_vec3_normalize(normal);
    glm_vec3_rotate(point, glm_rad(-part->lean_degrees), GLM_ZUP);
    glm_vec3_rotate(normal, glm_rad(-part->lean_degrees), GLM_ZUP);

    shape_vertex vertex = {v3_add(part->centre, v3_from(point)), v3_from(normal),
                           .extra = {part->swing, part->joint_y}};
    for (int channel = 0; channel < 3; channel++)
        vertex.colour[channel] = (float)(part->colour >> (16 - 8 * channel) & 255) / 255;
    vertex.colour[3] = part->colour == CLOTH;
    return vertex;
}

shape rabbit_shape(int detail)
{
    /* Sides, by detail, for small, middling and large parts. */
    static const uint32_t sides[RABBIT_DETAILS][3] = {{8, 10, 20}, {4, 6, 10}, {3, 4, 6}};
    shape_draft draft = {0};
    for (size_t i = 0; i < COUNT_OF(body_parts); i++) {
        body_part part = body_parts[i];
        if (detail > part.coarsest)
            continue;
        uint32_t columns = sides[detail][(part.radii.x > 0.05f) + (part.radii.x > 0.15f)];
        uint32_t rows = columns * 2 / 3 + (columns == 4 && part.radii.x > 0.05f);
        shape_add_surface(&draft, egg_vertex, &part, columns, rows);
        if (part.centre.x != 0) {
            part.centre.x *= -1;
            part.lean_degrees *= -1;
            part.swing *= -1;
            shape_add_surface(&draft, egg_vertex, &part, columns, rows);
        }
    }
    return shape_finish(&draft);
}
