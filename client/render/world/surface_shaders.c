#include "client/render/world/surface_shaders.h"

/* clang-format off */
const program_source surface_lit_by_pixel = {
    .name = "surface",
    .vertex = GLSL(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 2) in vec4 vertex_colour;
        layout(location = 3) in vec2 vertex_uv;
        uniform vec4 placement, rotation, colour;
        out vec3 p, in_model, smooth_normal;
        out vec4 tint;
        out vec2 uv;

        void main()
        {
            p = rotate(rotation, position) * placement.w + placement.xyz;
            smooth_normal = rotate(rotation, normal);
            tint = colour * vec4(from_srgb(vertex_colour.rgb), vertex_colour.a);
            uv = vertex_uv;
            in_model = position;
            gl_Position = to_clip * vec4(p, 1.0);
        }
    ),
    .fragment = GLSL(
        uniform sampler2D image, emissive_image;
        uniform vec4 emissive;
        uniform vec2 finish;
        in vec3 p, in_model, smooth_normal;
        in vec4 tint;
        in vec2 uv;
        out vec4 result;

        vec4 linear_texel(sampler2D source)
        {
            vec4 texel = texture(source, uv);
            return vec4(from_srgb(texel.rgb), texel.a);
        }

        vec3 shade(vec3 albedo)
        {
            /* This faces the eye whatever the winding, and stands in for a missing normal. */
            vec3 face = cross(dFdx(p), dFdy(p));
            face *= inversesqrt(max(dot(face, face), 1e-36));
            /* A normal far from it was averaged across a crease, and would blur that. */
            float agreement = dot(smooth_normal, face);
            float trust = smoothstep(0.75, 0.9, abs(agreement));
            vec3 n = normalize(mix(face, smooth_normal * sign(agreement), trust));
            if (GLAZED)
                return shade_glazed(albedo, p, n);
            float key_seen = key_visibility(p, face);
            vec3 light = light_arriving(p, n, face, key_seen);
            return SHINY ? shade_shiny(albedo, light, p, n, key_seen, finish) : albedo * light;
        }

        void main()
        {
            vec4 base = TEXTURE ? tint * linear_texel(image) : tint;
            vec3 light = UNLIT ? base.rgb : shade(base.rgb);
            vec3 glow = EMISSIVE_TEXTURE ? linear_texel(emissive_image).rgb : vec3(1.0);
            light += emissive.rgb * glow;
            if (CUTOFF && base.a < emissive.w)
                discard;
            result = DEPTH_ONLY ? vec4(0.0) : vec4(develop(light, UNLIT ? vec3(0.0) : p), base.a);
            if (CHECKED)
                result.rgb *= checks(in_model, fwidth(in_model));
        }
    ),
};

const program_source surface_lit_by_vertex = {
    .name = "faceted surface",
    .vertex = GLSL(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec4 normal;
        layout(location = 2) in vec4 vertex_colour;
        layout(location = 3) in vec2 vertex_uv;
        uniform vec4 placement, rotation, colour, emissive;
        uniform vec2 finish;
        out vec4 shown;
        out vec3 black, in_model;
        out vec2 uv;

        vec3 shade(vec3 albedo, vec3 p)
        {
            /* Either side may be in view. A curved surface is bent toward the eye, not flipped,
             * since its normals turn away at every outline. */
            vec3 n = normalize(rotate(rotation, normal.xyz) + 1e-6), to_eye = normalize(-p);
            float facing = dot(n, to_eye);
            if (facing < 0.0)
                n = normal.w > 0.5 ? -n : n - 2.0 * facing * to_eye;
            if (GLAZED)
                return shade_glazed(albedo, p, n);
            vec3 light = light_arriving(p, n, n, key_visibility_soft(p + n * 0.3));
            /* A glint would flicker from vertex to vertex. */
            return SHINY ? shade_shiny(albedo, light, p, n, 0.0, finish) : albedo * light;
        }

        void main()
        {
            vec3 p = rotate(rotation, position) * placement.w + placement.xyz;
            vec3 albedo = colour.rgb * from_srgb(vertex_colour.rgb);
            vec3 light = UNLIT ? albedo : shade(albedo, p);
            /* sRGB is nearly a power law, so a texel can scale the result as it stands. These two
             * are exact for a black texel and for a middling one. */
            vec3 through = UNLIT ? vec3(0.0) : p;
            black = develop(emissive.rgb, through);
            shown.rgb = TEXTURE ? (develop(light * 0.3185 + emissive.rgb, through) - black) / 0.6
                                : develop(light + emissive.rgb, through);
            shown.a = colour.a * vertex_colour.a;
            uv = vertex_uv;
            in_model = position;
            gl_Position = to_clip * vec4(p, 1.0);
        }
    ),
    .fragment = GLSL(
        uniform sampler2D image;
        uniform vec4 emissive;
        in vec4 shown;
        in vec3 black, in_model;
        in vec2 uv;
        out vec4 result;

        void main()
        {
            /* The bias makes up for the blur of the nearest mipmap. */
            result = TEXTURE ? shown * texture(image, uv, -0.5) + vec4(black, 0.0) : shown;
            if (CHECKED)
                result.rgb *= checks(in_model, fwidth(in_model));
            if (CUTOFF && result.a < emissive.w)
                discard;
        }
    ),
};
/* clang-format on */
