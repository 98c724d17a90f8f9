#include "client/render/world/table_signs.h"

#include "common/base/memory.h"

#define ABOVE_RIM_M 1.45f
#define RADIUS_MIN_M 0.24f
#define RADIUS_MAX_M 1.3f
#define RADIUS_A_METRE 0.028f /* it grows with distance, and so stays readable */
#define HIDDEN_WITHIN_M 3.0f  /* where it would be in the way of the bowl's cameras */
#define STROKE 0.13f

/* clang-format off */
static const program_source flat_sign = {
    .name = "table sign",
    .vertex = GLSL(
        layout(location = 0) in vec3 position;
        layout(location = 2) in vec4 colour;
        layout(location = 4) in vec4 sphere;
        layout(location = 5) in vec2 shift_and_scale;
        out vec3 shown;

        void main()
        {
            vec2 at = position.xy * shift_and_scale.y + vec2(shift_and_scale.x, 0.0);
            vec3 p = sphere.xyz + sphere.w * (at.x * normalize(ray_right.xyz) + at.y * normalize(ray_up.xyz));
            shown = colour.rgb;
            gl_Position = to_clip * vec4(p * (1.0 - 0.01 * position.z), 1.0);
        }
    ),
    .fragment = GLSL(
        in vec3 shown;
        out vec4 result;

        void main()
        {
            result = vec4(shown, 1.0);
        }
    ),
};
/* clang-format on */

/* Part of an ellipse, between two angles in degrees; or, with no angles, a line from (x, y) to
 * (a, b). A digit is 2 high, about the origin. */
typedef struct {
    uint8_t digit;
    float x, y, a, b, from, to;
} stroke;

static const stroke strokes[] = {
    {0, 0, 0, 0.52f, 0.88f, 0, 360},
    {1, 0.1f, -1, 0.1f, 1},
    {1, 0.12f, 0.9f, -0.36f, 0.56f},
    {2, 0, 0.42f, 0.48f, 0.46f, -38, 170},
    {2, 0.4f, 0.16f, -0.48f, -0.84f},
    {2, -0.56f, -0.87f, 0.58f, -0.87f},
    {3, 0, 0.47f, 0.44f, 0.41f, -105, 155},
    {3, 0, -0.41f, 0.5f, 0.47f, -160, 105},
    {4, 0.28f, -1, 0.28f, 1},
    {4, 0.26f, 0.92f, -0.54f, -0.36f},
    {4, -0.62f, -0.38f, 0.64f, -0.38f},
    {5, -0.42f, 0.87f, 0.5f, 0.87f},
    {5, -0.32f, 0.95f, -0.42f, 0},
    {5, 0, -0.32f, 0.52f, 0.56f, -150, 140},
    {6, 0, -0.36f, 0.5f, 0.52f, 0, 360},
    {6, 0.26f, -0.3f, 0.76f, 1.18f, 80, 180},
    {7, -0.56f, 0.87f, 0.56f, 0.87f},
    {7, 0.46f, 0.84f, -0.2f, -0.98f},
    {8, 0, 0.48f, 0.42f, 0.4f, 0, 360},
    {8, 0, -0.4f, 0.5f, 0.48f, 0, 360},
    {9, 0, 0.36f, 0.5f, 0.52f, 0, 360},
    {9, -0.26f, 0.3f, 0.76f, 1.18f, -100, 0},
};

static shape_vertex stroke_vertex(const void *context, float u, float v)
{
    const stroke *s = context;
    v3 at = {glm_lerp(s->x, s->a, u), glm_lerp(s->y, s->b, u), 2};
    v3 across = {s->y - s->b, s->a - s->x, 0};
    if (s->from != s->to) {
        float angle = glm_rad(glm_lerp(s->from, s->to, u));
        at = (v3){s->x + s->a * cosf(angle), s->y + s->b * sinf(angle), 2};
        across = (v3){s->b * cosf(angle), s->a * sinf(angle), 0};
    }
    return (shape_vertex){v3_add_scaled(at, v3_unit_or(across, across), STROKE * (2 * v - 1)),
                          .colour = {1, 0.95f, 0.72f}};
}

/* Paper that glows from within. */
static shape_vertex paper_vertex(const void *context, float u, float v)
{
    (void)context;
    float angle = 2 * GLM_PIf * u, edge = v * v;
    return (shape_vertex){{1.12f * v * cosf(angle), 0.95f * v * sinf(angle), 1},
                          .colour = {0.9f - 0.3f * edge, 0.2f - 0.14f * edge, 0.1f - 0.03f * edge}};
}

/* The gilt caps: a bar behind the paper, which shows above and below it. */
static shape_vertex cap_vertex(const void *context, float u, float v)
{
    (void)context;
    return (shape_vertex){{0.84f * u - 0.42f, 2.16f * v - 1.08f, 0},
                          .colour = {0.92f, 0.72f, 0.3f}};
}

bool table_signs_create(table_signs *signs, error_info *error)
{
    shape_draft draft = {0};
    shape_add_surface(&draft, cap_vertex, NULL, 1, 1);
    shape_add_surface(&draft, paper_vertex, NULL, 24, 2);
    signs->lantern = shape_finish(&draft);
    for (size_t digit = 0; digit < COUNT_OF(signs->digits); digit++) {
        for (const stroke *s = strokes; s < strokes + COUNT_OF(strokes); s++)
            if (s->digit == digit)
                shape_add_surface(&draft, stroke_vertex, s, s->from != s->to ? 16 : 1, 1);
        signs->digits[digit] = shape_finish(&draft);
    }
    signs->program = program_create(&flat_sign, error);
    return signs->program != 0;
}

void table_signs_destroy(table_signs *signs)
{
    glDeleteProgram(signs->program);
    shape_destroy(&signs->lantern);
    for (size_t digit = 0; digit < COUNT_OF(signs->digits); digit++)
        shape_destroy(&signs->digits[digit]);
}

/* Adds an instance for each place that `digit` has in `number`. */
static size_t place_digit(shape_instance lantern, uint32_t number, uint32_t digit,
                          shape_instance *out)
{
    int places = 1 + (number >= 10) + (number >= 100);
    float scale = places == 3 ? 0.46f : 0.6f;
    size_t count = 0;
    for (int place = places - 1; place >= 0; place--, number /= 10) {
        lantern.b[0] = ((float)place - (float)(places - 1) / 2) * 1.4f * scale;
        lantern.b[1] = scale;
        if (number % 10 == digit)
            out[count++] = lantern;
    }
    return count;
}

void table_signs_draw(const table_signs *signs, render_pass *pass, const table_layout *layout)
{
    shape_instance lanterns[TABLES_MAX], digits[3 * TABLES_MAX];
    uint32_t numbers[TABLES_MAX], placed = table_layout_placed(layout);
    size_t count = 0;
    for (uint32_t table = 0; table < placed && placed > 1; table++) {
        v3 at = v3_sub(layout->bowls[table].origin, pass->eye);
        float radius = glm_clamp(v3_length(at) * RADIUS_A_METRE, RADIUS_MIN_M, RADIUS_MAX_M);
        at.y += ABOVE_RIM_M + radius - RADIUS_MIN_M;
        if (v3_length(at) < HIDDEN_WITHIN_M ||
            !pass_sees(pass, bounds_grow((bounds){at, at}, 2 * radius)))
            continue;
        numbers[count] = table + 1;
        lanterns[count++] = (shape_instance){{at.x, at.y, at.z, radius}, {0, 1}};
    }
    glUseProgram(signs->program);
    pass_draw(pass, &signs->lantern, lanterns, count);
    for (uint32_t digit = 0; digit < COUNT_OF(signs->digits); digit++) {
        size_t used = 0;
        for (size_t i = 0; i < count; i++)
            used += place_digit(lanterns[i], numbers[i], digit, digits + used);
        pass_draw(pass, &signs->digits[digit], digits, used);
    }
}
