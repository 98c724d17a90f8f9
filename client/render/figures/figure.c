#include "client/render/figures/figure.h"

#include "client/render/figures/figure_parts.h"
#include "common/base/memory.h"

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

static void add_part(shape_draft *draft, body_part part, int detail)
{
    /* Sides, by detail, for small, middling and large parts. */
    static const uint32_t sides[FIGURE_DETAILS][3] = {{8, 10, 20}, {4, 6, 10}, {3, 4, 6}};
    uint32_t columns = sides[detail][(part.radii.x > 0.05f) + (part.radii.x > 0.15f)];
    uint32_t rows = columns * 2 / 3 + (columns == 4 && part.radii.x > 0.05f);
    shape_add_surface(draft, egg_vertex, &part, columns, rows);
    if (part.centre.x != 0) {
        part.centre.x *= -1;
        part.lean_degrees *= -1;
        part.swing *= -1;
        shape_add_surface(draft, egg_vertex, &part, columns, rows);
    }
}

shape figure_shape(uint8_t figure, int detail)
{
    const figure_plan *plan = &figure_plans[figure];
    shape_draft draft = {0};
    for (const part_list *list = plan->lists; list < plan->lists + COUNT_OF(plan->lists); list++) {
        for (size_t i = 0; i < list->count; i++) {
            body_part part = list->parts[i];
            part.colour = part.colour == SKIN ? plan->skin : part.colour;
            if (detail <= part.coarsest)
                add_part(&draft, part, detail);
        }
    }
    return shape_finish(&draft);
}
