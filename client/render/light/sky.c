#include "client/render/light/sky.h"

#include "common/math/random.h"

enum { NOISE_SIDE = 128, NOISE_OCTAVES = 5 };
#define DISC_RADIUS 0.05f /* radians: ten times life, as it is remembered */

/* A depth of exactly 1 may round to beyond the far plane, and be clipped. */
static const char constants[] = "const float FARTHEST = 0.9999999;\n";

/* clang-format off */
static const program_source backdrop = {
    .name = "sky",
    .constants = constants,
    .vertex = GLSL(
        layout(location = 0) in vec2 corner;
        out vec3 ray;

        void main()
        {
            ray = ray_forward.xyz + corner.x * ray_right.xyz + corner.y * ray_up.xyz;
            gl_Position = vec4(corner, FARTHEST, 1.0);
        }
    ),
    .fragment = GLSL(
        uniform sampler2D image;
        in vec3 ray;
        out vec4 result;

        float scatter(ivec3 cell)
        {
            uvec3 spread = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
            uint mixed = spread.x + spread.y + spread.z;
            mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
            return float(int(mixed >> 8)) / 16777216.0;
        }

        /* At most one in each cell of a lattice that the sphere of directions cuts through. */
        float star(vec3 direction)
        {
            vec3 at = direction * 130.0;
            float luck = max(scatter(ivec3(floor(at))) * 45.0 - 44.0, 0.0);
            float core = max(1.0 - length(fract(at) - 0.5) * 3.2, 0.0);
            return core * core * luck * 2.5;
        }

        /* 1 below a skyline of the given height, with an edge one pixel wide. */
        float hills(vec3 direction, float height, float turn)
        {
            float ridge = sin(direction.x * 5.0 + turn) * sin(direction.z * 4.0 - turn) +
                          0.35 * sin(direction.x * 11.0 + direction.z * 14.0 + turn);
            float below = height * (1.0 + 0.6 * ridge) - direction.y;
            return clamp(below / (1.5 * pixel_size.y), 0.0, 1.0);
        }

        vec3 heavens(vec3 direction, float up, float noise)
        {
            vec3 from_disc = direction - toward_disc.xyz;
            float halo = 1.0 / (1.0 + 90.0 * dot(from_disc, from_disc));
            float low = 0.16 / (0.16 + up * (1.0 + up));
            float cover = smoothstep(0.52, 0.78, noise) * 0.6;
            vec3 light = mix(zenith.rgb, horizon.rgb, low);
            light += glare.rgb * vec3(0.32, 0.37, 0.5) * halo;
            light += star(direction) * (1.0 - halo) * min(up * 5.0, 1.0) * (0.6 - cover) * zenith.w;
            return mix(light, cloud.rgb + glare.rgb * halo, cover);
        }

        /* Water, with a glittering path toward the moon or the sun. */
        vec3 sea(vec3 direction, float down, float noise)
        {
            float aside = direction.x * toward_disc.z - direction.z * toward_disc.x;
            float path = step(0.0, dot(direction.xz, toward_disc.xz)) /
                         (1.0 + aside * aside * 500.0 + down * down * 30.0);
            return haze.rgb * (0.25 + 0.3 * noise + 0.02 / (0.04 + down)) +
                   vec3(0.5, 0.46, 0.34) * path * path * (0.1 + smoothstep(0.5, 0.75, noise));
        }

        void main()
        {
            vec3 direction = normalize(ray);
            float up = max(direction.y, 0.0), down = max(-direction.y, 0.0);
            /* One look-up serves as the clouds above and as the ripples below. */
            vec2 on_clouds = direction.xz * vec2(0.09, 0.16) / (up + 0.22) + seconds / 1024.0;
            vec2 on_water = direction.xz * 1.6 / (down + 0.05) + seconds / 64.0;
            float noise = textureLod(image, down > 0.0 ? on_water : on_clouds, 0.0).r;

            vec3 light = heavens(direction, up, noise);
            light = mix(light, haze.rgb * 0.95, hills(direction, 0.055, 1.0));
            light = mix(light, haze.rgb * 0.55, hills(direction, 0.024, 3.5));
            light = mix(light, sea(direction, down, noise), min(down / pixel_size.y, 1.0));
            float grain = scatter(ivec3(gl_FragCoord.xy, 0)) - 0.5;
            result = vec4(to_srgb(light) + grain / 255.0, 1.0);
        }
    ),
};

static const program_source disc = {
    .name = "moon or sun",
    .constants = constants,
    .vertex = GLSL(
        layout(location = 0) in vec2 corner;
        layout(location = 4) in vec4 size;
        out vec2 at;

        /* It faces the screen, and so stays round at the edge of a wide view. */
        void main()
        {
            at = corner * 1.6;
            vec3 offset = at.x * normalize(ray_right.xyz) + at.y * normalize(ray_up.xyz);
            gl_Position = (to_clip * vec4(toward_disc.xyz + offset * size.x, 0.0)).xyww;
            gl_Position.z *= FARTHEST;
        }
    ),
    .fragment = GLSL(
        uniform sampler2D image;
        in vec2 at;
        out vec4 result;

        void main()
        {
            float radius = length(at);
            float disc = clamp((1.0 - radius) / fwidth(radius), 0.0, 1.0);
            vec2 on_globe = at * (1.0 + 0.25 * radius * radius);
            float seas = smoothstep(0.44, 0.62, textureLod(image, on_globe * 0.26 + 0.3, 0.0).r);
            float craters = textureLod(image, on_globe * 1.1, 0.0).r;
            vec3 face = mix(vec3(1.0, 0.97, 0.84), vec3(0.87, 0.85, 0.77), seas);
            face = mix(face * (0.95 + 0.1 * craters), vec3(1.0), toward_disc.w);
            float glow = clamp((1.6 - radius) / 0.6, 0.0, 1.0);
            result = mix(vec4(0.95, 0.93, 0.85, 0.35 * glow * glow * glow), vec4(face, 1.0), disc);
        }
    ),
};
/* clang-format on */

/* Adds smoothly blended random values, `cells` to a side, that tile. */
static void add_octave(float (*sum)[NOISE_SIDE], int cells, float weight, random_state *chance)
{
    float knots[NOISE_SIDE / 2][NOISE_SIDE / 2] = {0};
    for (int i = 0; i < cells * cells; i++)
        knots[i / cells][i % cells] = random_unit(chance) - 0.5f;
    int span = NOISE_SIDE / cells;
    for (int y = 0; y < NOISE_SIDE; y++) {
        const float *row = knots[y / span], *next_row = knots[(y / span + 1) % cells];
        float down = glm_smooth((float)(y % span) / (float)span);
        for (int x = 0; x < NOISE_SIDE; x++) {
            int left = x / span, right = (left + 1) % cells;
            float across = glm_smooth((float)(x % span) / (float)span);
            sum[y][x] += weight * glm_lerp(glm_lerp(row[left], row[right], across),
                                           glm_lerp(next_row[left], next_row[right], across), down);
        }
    }
}

static GLuint create_noise(void)
{
    float sum[NOISE_SIDE][NOISE_SIDE];
    for (int i = 0; i < NOISE_SIDE * NOISE_SIDE; i++)
        sum[i / NOISE_SIDE][i % NOISE_SIDE] = 0.5f;
    random_state chance = random_from_seed(15);
    for (int octave = 0; octave < NOISE_OCTAVES; octave++)
        add_octave(sum, 4 << octave, 0.5f * powf(0.6f, (float)octave), &chance);

    GLuint texture = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16F, NOISE_SIDE, NOISE_SIDE, 0, GL_RED, GL_FLOAT, sum);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    return texture;
}

bool sky_create(sky *heavens, error_info *error)
{
    heavens->noise = create_noise();
    heavens->square = shape_square();
    heavens->backdrop_program = program_create(&backdrop, error);
    heavens->disc_program = program_create(&disc, error);
    return heavens->backdrop_program && heavens->disc_program;
}

void sky_destroy(sky *heavens)
{
    glDeleteProgram(heavens->backdrop_program);
    glDeleteProgram(heavens->disc_program);
    glDeleteTextures(1, &heavens->noise);
    shape_destroy(&heavens->square);
}

void sky_draw(const sky *heavens, render_pass *pass)
{
    const shape_instance size = {.a = {DISC_RADIUS}};
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, heavens->noise);
    glUseProgram(heavens->backdrop_program);
    pass_draw(pass, &heavens->square, &size, 1);
    glEnable(GL_BLEND);
    glUseProgram(heavens->disc_program);
    pass_draw(pass, &heavens->square, &size, 1);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}
