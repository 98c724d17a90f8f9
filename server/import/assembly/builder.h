/* Where every format's reader sends its triangles. It measures them, drops those with no area,
 * and welds the rest into a level, still in the model's units and axes:
 *
 *   builder_expect(out, triangles, error)
 *   for each object:   builder_begin(out, &to_model, traits, material)
 *     each triangle:   builder_add(out, corners, error)
 */
#pragma once

#include "server/import/assembly/conventions.h"
#include "server/import/assembly/lights.h"
#include "server/import/assembly/markers.h"
#include "server/import/assembly/palette.h"
#include "server/import/assembly/polygon.h"
#include "server/import/assembly/survey.h"
#include "server/import/assembly/welder.h"
#include "server/import/fit/statement.h"

/* In its object's own coordinates. */
typedef struct {
    d3 position;
    v3 morph;  /* added by the default morph weights, which the survey does not count */
    v3 normal; /* any length; zero if there is none */
    float uv[2];
    uint8_t colour[4]; /* sRGB with linear alpha */
} corner;

#define CORNER_PLAIN ((corner){.colour = {255, 255, 255, 255}})

typedef struct {
    void (*report)(void *context, uint32_t percent); /* may be NULL */
    void *context;
} progress_listener;

enum {
    PERCENT_READ = 10,
    PERCENT_BUILT = 55,
    PERCENT_FITTED = 60,
    PERCENT_SIMPLIFIED = 80,
    PERCENT_PLACED = 85
};

typedef struct {
    /* Readers use these directly. */
    const char *path; /* as the user gave it */
    warning_list *warnings;
    palette looks;
    marker_list markers;
    name_index names;
    light_list lights;
    file_statement stated;
    bool morphs; /* some corners have a morph */

    level *target;
    survey *measured;
    progress_listener progress;
    d3 anchor;     /* the point of the model that the level's vertices are measured from */
    bounds extent; /* of those vertices, less the backdrop's; for fitting.h */
    welder weld;
    polygon face;
    uint32_t triangles_expected;
    size_t triangle_capacity, part_capacity;

    /* The object in hand. */
    affine to_model, normals_to_model;
    object_traits traits;
    uint32_t material, part_flags;
    bool mirrored, textured;
} builder;

/* Refuses a model past the limit before any of the work is done. Call it once. */
bool builder_expect(builder *out, uint64_t triangles, error_info *error);
/* Once `names` has every object's. */
uint32_t builder_marks_of_name(builder *out, const char *name);
/* The traits of an object with these MARK_ flags. */
object_traits builder_note_object(builder *out, object_traits parent, uint32_t marks,
                                  const char *name, const affine *to_model);
void builder_begin(builder *out, const affine *to_model, object_traits traits, uint32_t material);
bool builder_add(builder *out, const corner corners[3], error_info *error);
/* A face of three or more corners, which may be concave. */
bool builder_add_face(builder *out, const corner *corners, size_t count, error_info *error);

/* Leaves one part for each material and set of flags. */
void builder_finish(builder *out);
void builder_destroy(builder *out); /* the level and the survey stay */

void progress_tell(progress_listener progress, uint32_t percent);

static inline uint8_t colour_byte(float share)
{
    return (uint8_t)(clamp_f(share, 0, 1) * 255 + 0.5f);
}
