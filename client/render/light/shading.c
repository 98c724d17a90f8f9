#include "client/render/light/shading.h"

#include "client/render/gpu/program.h"

/* clang-format off */
const char shading_colour_glsl[] = GLSL(
    /* Least-squares fits to the sRGB curve, within a quarter of an 8-bit step. In software, pow and
     * sRGB texture formats would each cost a tenth of the frame. */
    vec3 from_srgb(vec3 c)
    {
        vec3 curve = 0.00115 + c * (0.02646 + c * (0.5697 + c * (0.51193 - c * 0.10985)));
        return mix(curve, c / 12.92, lessThan(c, vec3(0.04045)));
    }

    vec3 to_srgb(vec3 c)
    {
        vec3 root = sqrt(max(c, 0.0));
        vec3 curve = 0.31103 * sqrt(root) + 0.81877 * root - 0.05048 * c - 0.07973;
        return mix(curve, c * 12.92, lessThan(c, vec3(0.0031308)));
    }

    /* What the screen shows of a surface at `p`: highlights roll off, and distance adds haze. */
    vec3 develop(vec3 light, vec3 p)
    {
        vec3 excess = max(light - 0.6, 0.0);
        light += excess / (1.0 + excess * 2.5) - excess;
        float far = length(p);
        return to_srgb(mix(light, haze.rgb, far / (far + haze.w)));
    }

    /* Faint one-metre checks, which fade out where a pixel spans `blur` metres of them. */
    float checks(vec3 at, vec3 blur)
    {
        vec3 wave = abs(fract(at * 0.5 + 0.137) - 0.5) * 4.0 - 1.0;
        vec3 side = clamp(wave / (blur + 0.01), -1.0, 1.0);
        return 1.0 + 0.018 * side.x * side.y * side.z * max(1.0 - length(blur), 0.0);
    }

    vec3 rotate(vec4 q, vec3 v)
    {
        return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
    }
);

const char shading_light_glsl[] = GLSL(
    uniform sampler3D light_grid;
    uniform sampler2DShadow shadow_map;

    /* `face` is the true surface's normal, along which look-ups step clear of it. */
    float key_visibility(vec3 p, vec3 face)
    {
        vec3 at = (to_shadow * vec4(p + face * (1.5 * shadow_texel_m), 1.0)).xyz;
        vec2 off_centre = abs(at.xy - 0.5);
        float beyond = clamp(max(off_centre.x, off_centre.y) * 20.0 - 9.0, 0.0, 1.0);
        return max(texture(shadow_map, at), beyond);
    }

    /* For lighting at vertices, where a sharp edge would show as the triangles' own. */
    float key_visibility_soft(vec3 p)
    {
        vec3 corner = p - vec3(0.22, 0.0, 0.22);
        float sum = 0.0;
        for (int i = 0; i < 4; i++)
            sum += key_visibility(corner + vec3(i / 2, 0, i % 2) * 0.44, vec3(0.0));
        return sum / 4.0;
    }

    /* Faces that look different ways always differ, so that a grey model reads in full shade. */
    vec3 light_arriving(vec3 p, vec3 n, vec3 face, float key_seen)
    {
        vec3 clear = p + face * 1.3 * grid_cell_m;
        vec4 grid = texture(light_grid, clear * grid_scale.xyz + grid_offset.xyz);
        vec3 lamps = grid.rgb * grid.rgb * 2.0 * follower.w;
        float facing = 0.72 + dot(n, vec3(-0.17, 0.33, 0.06));
        vec3 sky = ambient.rgb * mix(ambient.w, 1.0, grid.a);

        vec3 to_lamp = lamp.xyz - p;
        float squared = dot(to_lamp, to_lamp) + 1e-4;
        float wrapped = max(dot(n, to_lamp) * inversesqrt(squared) * 0.5 + 0.5, 0.0);
        float fade = 1.0 / (1.0 + squared / (lamp.w * lamp.w));

        return (sky + lamps + follower.rgb * (wrapped * fade * fade)) * facing +
               key.rgb * max(dot(n, toward_key.xyz), 0.0) * key_seen;
    }

    /* `finish` is how metallic and how smooth. What is mirrored is a bright sky over dark ground, as
     * strong as the `light` here; a rough metal therefore looks much like paint. */
    vec3 shade_shiny(vec3 albedo, vec3 light, vec3 p, vec3 n, float key_seen, vec2 finish)
    {
        vec3 to_eye = normalize(-p);
        float edge_on = 1.0 - max(dot(n, to_eye), 0.0), gloss = finish.y * finish.y;
        vec3 head_on = mix(vec3(0.04), albedo, finish.x);
        vec3 share = mix(head_on, vec3(1.0), 0.6 * gloss * pow(edge_on, 5.0));
        float blur = 1.05 - finish.y;
        float skyward = smoothstep(-blur, blur, reflect(-to_eye, n).y);
        float sharpness = exp2(1.0 + 9.0 * finish.y);
        float glint = pow(max(dot(n, normalize(toward_key.xyz + to_eye)), 0.0), sharpness) *
                      sharpness / 8.0 * max(dot(n, toward_key.xyz), 0.0) * key_seen;
        return light * (albedo * (1.0 - finish.x) + share * (1.0 + gloss * (1.6 * skyward - 0.7))) +
               key.rgb * head_on * glint;
    }

    /* The table and the dice have a light of their own, so that a throw reads in any level. */
    vec3 shade_glazed(vec3 albedo, vec3 p, vec3 n)
    {
        const vec3 above = vec3(0.26, 0.92, 0.29);
        vec3 to_eye = normalize(-p);
        float edge_on = 1.0 - max(dot(n, to_eye), 0.0);
        float glint = pow(max(dot(n, normalize(above + to_eye)), 0.0), 160.0);
        vec3 light = vec3(0.66, 0.54, 0.45) * max(dot(n, above), 0.0) +
                     vec3(0.30, 0.27, 0.27) * (1.15 - 0.55 * edge_on);
        return albedo * light + vec3(0.16, 0.14, 0.11) * glint +
               vec3(0.04, 0.05, 0.08) * (edge_on * edge_on * edge_on * edge_on);
    }
);
/* clang-format on */
