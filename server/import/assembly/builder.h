/* Where every format's reader sends its triangles. It moves them into the world, measures them,
 * drops those with no area, and welds the rest into a level:
 *
 *   builder_expect(out, triangles, error)
 *   for each object:   builder_begin(out, &to_model, traits, material)
 *     each triangle:   builder_add(out, corners, error)
 */
#pragma once

#include "server/import/assembly/markers.h"
#include "server/import/assembly/palette.h"
#include "server/import/assembly/polygon.h"
#include "server/import/assembly/survey.h"
#include "server/import/assembly/welder.h"

/* In its object's own coordinates. */
typedef struct {
    d3 position;
    v3 normal; /* any length; zero if there is none */
    float uv[2];
    uint8_t colour[4]; /* sRGB with linear alpha */
} corner;

#define CORNER_PLAIN ((corner){.colour = {255, 255, 255, 255}})

typedef struct {
    void (*report)(void *context, uint32_t percent); /* may be NULL */
    void *context;
} progress_listener;

enum { PERCENT_READ = 10, PERCENT_BUILT = 65, PERCENT_PLACED = 85 };

typedef struct {
    /* Readers use these directly. */
    const char *path; /* as the user gave it */
    warning_list *warnings;
    palette looks;
    marker_list markers;

    level *target;
    survey *measured;
    progress_listener progress;
    affine model_to_world;
    welder weld;
    polygon face;
    uint32_t triangles_expected;
    size_t triangle_capacity, part_capacity, light_capacity;

    /* The object in hand. */
    affine to_world, normals_to_world;
    object_traits traits;
    uint32_t material;
    bool mirrored, textured;
} builder;

/* Refuses a model past the limit before any of the work is done. Call it once. */
bool builder_expect(builder *out, uint64_t triangles, error_info *error);
/* The traits of an object with these MARK_ flags. */
object_traits builder_note_object(builder *out, object_traits parent, uint32_t marks,
                                  const char *name, const affine *to_model);
void builder_begin(builder *out, const affine *to_model, object_traits traits, uint32_t material);
bool builder_add(builder *out, const corner corners[3], error_info *error);
/* A face of three or more corners, which may be concave. */
bool builder_add_face(builder *out, const corner *corners, size_t count, error_info *error);
/* A light past the limit or out of reach is left out. */
void builder_add_light(builder *out, d3 position, const float colour[3], float range);

/* Leaves one part for each material and set of flags. */
void builder_finish(builder *out);
void builder_destroy(builder *out); /* the level and the survey stay */

void progress_tell(progress_listener progress, uint32_t percent);

static inline uint8_t colour_byte(float share)
{
    return (uint8_t)(clamp_f(share, 0, 1) * 255 + 0.5f);
}
