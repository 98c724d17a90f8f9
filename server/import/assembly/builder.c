#include "server/import/assembly/builder.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"
#include "server/import/assembly/sides.h"

#include <stdlib.h>

enum { TRIANGLES_A_REPORT = 1 << 16 };

/* A normal within a degree of its face's tells the renderer nothing. */
#define FLAT_COSINE_SQUARED 0.9997

void progress_tell(progress_listener progress, uint32_t percent)
{
    if (progress.report)
        progress.report(progress.context, percent);
}

static bool too_many_triangles(uint64_t triangles, error_info *error)
{
    return error_set(error,
                     "the model has %llu triangles once every instance is counted, and the limit "
                     "is %d; decimate it",
                     (unsigned long long)triangles, LEVEL_TRIANGLES_MAX);
}

bool builder_expect(builder *out, uint64_t triangles, error_info *error)
{
    if (triangles > LEVEL_TRIANGLES_MAX)
        return too_many_triangles(triangles, error);
    out->triangles_expected = (uint32_t)triangles;
    out->weld = welder_create(out->triangles_expected);
    out->triangle_capacity = triangles;
    out->target->indices = memory_resize(NULL, triangles, 3 * sizeof(uint32_t));
    return true;
}

uint32_t builder_marks_of_name(builder *out, const char *name)
{
    return marks_from_name(name) | conventions_of_object(&out->names, name);
}

object_traits builder_note_object(builder *out, object_traits parent, uint32_t marks,
                                  const char *name, const affine *to_model)
{
    return markers_note_object(&out->markers, parent, marks, name, to_model);
}

void builder_begin(builder *out, const affine *to_model, object_traits traits, uint32_t material)
{
    const level_material *look = &out->target->materials[material];
    out->to_model = *to_model;
    out->normals_to_model = affine_for_normals(&out->to_model);
    out->mirrored = affine_mirrors(&out->to_model);
    out->traits = traits;
    out->material = material;
    out->stated.has_tool_brushes |= out->looks.marks[material] != 0;
    out->part_flags = marks_part_flags(traits.marks | out->looks.marks[material]);
    out->textured = look->texture != LEVEL_NO_TEXTURE || look->emissive_texture != LEVEL_NO_TEXTURE;
}

/* Leaves them zero where flat shading looks the same, so that more vertices weld. */
static void pack_normals(const builder *out, const corner corners[3], d3 face,
                         packed_vertex vertices[3])
{
    d3 normals[3];
    double squares[3];
    bool flat = true;
    for (int i = 0; i < 3; i++) {
        normals[i] = affine_direction(&out->normals_to_model, d3_from_v3(corners[i].normal));
        squares[i] = d3_dot(normals[i], normals[i]);
        if (!(squares[i] > 0 && squares[i] < 1e300))
            return;
        double along = d3_dot(normals[i], face);
        flat = flat && along * along >= FLAT_COSINE_SQUARED * squares[i] * d3_dot(face, face) &&
               v3_distance(corners[i].normal, corners[0].normal) == 0;
    }
    for (int i = 0; i < 3 && !flat; i++) {
        v3 normal = d3_to_v3(d3_scale(normals[i], 127 / sqrt(squares[i])));
        vertices[i].normal[0] = (int8_t)round_to_int(normal.x);
        vertices[i].normal[1] = (int8_t)round_to_int(normal.y);
        vertices[i].normal[2] = (int8_t)round_to_int(normal.z);
    }
}

static void pack_looks(const builder *out, const corner corners[3], d3 face,
                       packed_vertex vertices[3])
{
    pack_normals(out, corners, face, vertices);
    for (int i = 0; i < 3; i++) {
        memcpy(vertices[i].colour, corners[i].colour, sizeof corners[i].colour);
        for (int axis = 0; axis < 2 && out->textured; axis++)
            if (abs_f(corners[i].uv[axis]) <= LEVEL_UV_MAX)
                vertices[i].uv[axis] = corners[i].uv[axis] + 0.0f;
    }
}

static void extend_part(builder *out)
{
    level *target = out->target;
    level_part *last = target->part_count > 0 ? &target->parts[target->part_count - 1] : NULL;
    if (last && last->material == out->material && last->flags == out->part_flags) {
        last->triangle_count++;
        return;
    }
    target->parts = memory_reserve(target->parts, &out->part_capacity,
                                   (size_t)target->part_count + 1, sizeof(level_part));
    target->parts[target->part_count++] =
        (level_part){target->triangle_count, 1, out->material, out->part_flags};
}

/* Returns the triangle's three indices. */
static const uint32_t *keep_triangle(builder *out, const corner corners[3], const v3 positions[3],
                                     d3 face)
{
    packed_vertex vertices[3];
    for (int i = 0; i < 3; i++)
        vertices[i] = (packed_vertex){.position = positions[i], .colour = {255, 255, 255, 255}};
    if (out->part_flags & PART_DRAWN)
        pack_looks(out, corners, face, vertices);

    level *target = out->target;
    if (target->triangle_count == out->triangle_capacity)
        target->indices = memory_reserve(target->indices, &out->triangle_capacity,
                                         (size_t)target->triangle_count + 1, 3 * sizeof(uint32_t));
    uint32_t *indices = target->indices + (size_t)target->triangle_count * 3;
    for (int i = 0; i < 3; i++)
        indices[i] = welder_add(&out->weld, target, &vertices[out->mirrored ? 2 - i : i]);
    extend_part(out);
    target->triangle_count++;
    return indices;
}

static bool has_area(const v3 corners[3])
{
    d3 face = d3_face(d3_from_v3(corners[0]), d3_from_v3(corners[1]), d3_from_v3(corners[2]));
    return face.x != 0 || face.y != 0 || face.z != 0;
}

/* A small triangle far from the origin means map coordinates, which a float is too coarse for. */
static d3 choose_anchor(const builder *out, const corner corners[3])
{
    d3 first = affine_point(&out->to_model, corners[0].position);
    double distance = d3_length(first), size = 0;
    for (int i = 1; i < 3; i++)
        size += d3_length(d3_sub(affine_point(&out->to_model, corners[i].position), first));
    return distance > 2 * LEVEL_REACH_M && distance > 100 * size && distance < 1e15
               ? (d3){round(first.x), round(first.y), round(first.z)}
               : (d3){0};
}

bool builder_add(builder *out, const corner corners[3], error_info *error)
{
    survey *measured = out->measured;
    if (measured->triangles == LEVEL_TRIANGLES_MAX)
        return too_many_triangles(LEVEL_TRIANGLES_MAX + 1, error);
    d3 exact[3];
    v3 rounded[3];
    for (int i = 0; i < 3; i++) {
        exact[i] = affine_point(&out->to_model, corners[i].position);
        d3 morphed = exact[i];
        if (out->morphs)
            morphed =
                d3_add(morphed, affine_direction(&out->to_model, d3_from_v3(corners[i].morph)));
        if (!d3_fits_float(exact[i]) || !d3_fits_float(morphed))
            return error_set(error, "a vertex is at NaN or infinity");
        if (i == 0 && out->target->triangle_count == 0)
            out->anchor = choose_anchor(out, corners);
        rounded[i] =
            v3_add(d3_to_v3(d3_sub(morphed, out->anchor)), (v3){0}); /* adding turns -0 into 0 */
    }
    d3 face = survey_add(measured, exact);

    const uint32_t *indices = NULL;
    if (out->part_flags != 0 && has_area(rounded))
        indices = keep_triangle(out, corners, rounded, face);
    else
        measured->dropped++;
    markers_note_triangle(&out->markers, out->traits, out->part_flags & PART_SOLID, exact, indices);

    if (measured->triangles % TRIANGLES_A_REPORT == 0 &&
        measured->triangles <= out->triangles_expected)
        progress_tell(out->progress, PERCENT_READ + (PERCENT_BUILT - PERCENT_READ) *
                                                        measured->triangles /
                                                        out->triangles_expected);
    return true;
}

bool builder_add_face(builder *out, const corner *corners, size_t count, error_info *error)
{
    if (count == 3)
        return builder_add(out, corners, error);
    polygon *face = &out->face;
    if (!polygon_resize(face, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        face->points[i] = corners[i].position;
    if (!polygon_triangulate(face, error))
        return false;
    for (size_t i = 0; i < count - 2; i++) {
        const uint32_t *picks = face->triangles[i];
        corner picked[3] = {corners[picks[0]], corners[picks[1]], corners[picks[2]]};
        if (!builder_add(out, picked, error))
            return false;
    }
    return true;
}

void builder_finish(builder *out)
{
    welder_destroy(&out->weld);
    parts_merge(out->target);
    palette_drop_unused_textures(out->target);
    sides_decide(out->target);
}

void builder_destroy(builder *out)
{
    welder_destroy(&out->weld);
    polygon_destroy(&out->face);
    palette_destroy(&out->looks);
    name_index_destroy(&out->names);
    markers_destroy(&out->markers);
}
