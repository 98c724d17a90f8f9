#include "server/import/spawn/heightfield.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"

#include <assert.h>
#include <stdlib.h>

enum { CELL_VISITS_MAX = 12000000, COST_SAMPLES = 1 << 14, CORNERS_MAX = 12 };

#define GAP_KEPT_M 0.3f /* spans nearer than this, or than a cell's width, are one */

typedef struct {
    span filled;
    uint32_t next; /* 0 ends a list */
} listed_span;

/* Works in cells along x and z, and in metres along y. */
typedef struct {
    heightfield field;
    float floor_normal_y, gap_m;
    uint32_t *heads;
    listed_span *pool;
    size_t count, capacity;
    uint32_t spare;
} rasteriser;

typedef struct {
    v3 corners[CORNERS_MAX];
    int count;
} outline;

static void merge(span *into, const span *other)
{
    into->low = min_f(into->low, other->low);
    into->high = max_f(into->high, other->high);
    if (other->floor_y > into->floor_y || (other->floor_y == into->floor_y && other->faces_up)) {
        into->floor_y = other->floor_y;
        into->rise = other->rise;
        into->faces_up = other->faces_up;
    }
}

/* `kind` has the triangle's slope, and a floor_y that is finite if the slope is walkable. */
static void fill(rasteriser *r, int32_t x, int32_t z, span kind, float low, float high)
{
    span added = {low, high, kind.floor_y + high, kind.rise, kind.faces_up};
    if (r->count + 1 >= r->capacity)
        r->pool = memory_reserve(r->pool, &r->capacity, r->count + 2, sizeof *r->pool);
    uint32_t *link = &r->heads[(size_t)z * r->field.width + (size_t)x];
    while (*link && r->pool[*link].filled.high + r->gap_m < low)
        link = &r->pool[*link].next;
    if (!*link || r->pool[*link].filled.low - r->gap_m > high) {
        uint32_t number = r->spare ? r->spare : (uint32_t)++r->count;
        r->spare = r->spare ? r->pool[number].next : 0;
        r->pool[number] = (listed_span){added, *link};
        *link = number;
        return;
    }
    listed_span *own = &r->pool[*link];
    merge(&own->filled, &added);
    while (own->next && r->pool[own->next].filled.low - r->gap_m <= own->filled.high) {
        uint32_t absorbed = own->next;
        merge(&own->filled, &r->pool[absorbed].filled);
        own->next = r->pool[absorbed].next;
        r->pool[absorbed].next = r->spare;
        r->spare = absorbed;
    }
}

/* Returns the part of `rest` before `limit` along x or z, and leaves the part after it. */
static outline cut(outline *rest, bool along_z, float limit)
{
    outline before = {.count = 0}, after = {.count = 0};
    for (int i = 0, j = rest->count - 1; i < rest->count; j = i++) {
        v3 from = rest->corners[j], to = rest->corners[i];
        float a = (along_z ? from.z : from.x) - limit, b = (along_z ? to.z : to.x) - limit;
        if (MAX(before.count, after.count) > CORNERS_MAX - 2)
            break; /* only rounding could make it so far from convex */
        if ((a < 0) != (b < 0))
            before.corners[before.count++] = after.corners[after.count++] =
                v3_lerp(from, to, a / (a - b));
        outline *side = b < 0 ? &before : &after;
        side->corners[side->count++] = to;
    }
    *rest = after;
    return before;
}

static bounds outline_extent(const outline *shape)
{
    bounds box = bounds_empty();
    for (int i = 0; i < shape->count; i++)
        box = bounds_include(box, shape->corners[i]);
    return box;
}

static int32_t cell_within(float place, uint32_t cells)
{
    return (int32_t)clamp_f(place, 0, (float)cells - 1);
}

/* `slope` is the change of height for a cell along x and z. */
static void fill_row(rasteriser *r, int32_t z, outline *row, span kind, v3 slope)
{
    bounds box = outline_extent(row);
    if (row->count == 0 || box.max.x < 0 || box.min.x >= (float)r->field.width)
        return;
    int32_t first = cell_within(box.min.x, r->field.width);
    int32_t last = cell_within(box.max.x, r->field.width);
    if (isfinite(kind.floor_y)) {
        v3 known = row->corners[0];
        float row_y = known.y + slope.z * ((float)z + 0.5f - known.z);
        for (int32_t x = first; x <= last; x++) {
            float y = row_y + slope.x * ((float)x + 0.5f - known.x);
            fill(r, x, z, kind, clamp_f(y - kind.rise / 2, box.min.y, box.max.y),
                 clamp_f(y + kind.rise / 2, box.min.y, box.max.y));
        }
        return;
    }
    cut(row, false, (float)first);
    for (int32_t x = first; x <= last; x++) {
        outline cell = cut(row, false, (float)x + 1);
        box = outline_extent(&cell);
        if (cell.count > 0)
            fill(r, x, z, kind, box.min.y, box.max.y);
    }
}

static void fill_triangle(rasteriser *r, const triangle *shape)
{
    const heightfield *field = &r->field;
    const v3 corners[] = {shape->a, shape->b, shape->c};
    float per_m = 1 / field->cell_m;
    v3 cells[3];
    for (int i = 0; i < 3; i++)
        cells[i] = (v3){(corners[i].x - field->west) * per_m, corners[i].y,
                        (corners[i].z - field->north) * per_m};
    bounds box = triangle_extent(&(triangle){cells[0], cells[1], cells[2]});
    v3 face = triangle_face(shape), slope = {0};
    span kind = {.floor_y = -INFINITY};
    if (abs_f(face.y) > r->floor_normal_y * v3_length(face)) {
        slope = v3_scale(face, -field->cell_m / face.y);
        kind = (span){.rise = abs_f(slope.x) + abs_f(slope.z), .faces_up = face.y > 0};
    }
    /* A scan's triangles are smaller than a cell, and their corners are enough. */
    v3 size = v3_sub(box.max, box.min);
    if (max_f(size.x, size.z) < 1 && size.y < field->cell_m) {
        for (int i = 0; i < 3; i++)
            fill(r, cell_within(cells[i].x, field->width), cell_within(cells[i].z, field->depth),
                 kind, box.min.y, box.max.y);
        return;
    }
    outline rest = {{cells[0], cells[1], cells[2]}, 3};
    int32_t first = cell_within(box.min.z, field->depth);
    cut(&rest, true, (float)first);
    for (int32_t z = first; z <= cell_within(box.max.z, field->depth); z++) {
        outline row = cut(&rest, true, (float)z + 1);
        fill_row(r, z, &row, kind, slope);
    }
}

static bool overlaps_in_plan(bounds a, bounds b)
{
    return a.max.x >= b.min.x && a.min.x <= b.max.x && a.max.z >= b.min.z && a.min.z <= b.max.z;
}

/* From a sample of the triangles. Each costs a visit anyway; this counts the further ones. */
static float affordable_cell_m(const level *source, bounds area, float cell_m)
{
    uint32_t total = source->triangle_count, samples = MIN(total, COST_SAMPLES);
    double square_metres = 0, metres = 0;
    for (uint64_t i = 0; i < samples; i++) {
        triangle shape = level_triangle(source, (uint32_t)(i * 2654435761u % total));
        bounds box = triangle_extent(&shape);
        if (!overlaps_in_plan(box, area))
            continue;
        v3 size = v3_sub(v3_min(box.max, area.max), v3_max(box.min, area.min));
        square_metres += min_f(abs_f(triangle_face(&shape).y) / 2, size.x * size.z);
        metres += size.x + size.z;
    }
    while ((square_metres / cell_m + metres) / cell_m * total / MAX(samples, 1) >
           CELL_VISITS_MAX + 2.0 * total)
        cell_m *= 1.25f;
    return cell_m;
}

static void lay_out_spans(rasteriser *r)
{
    heightfield *field = &r->field;
    size_t columns = (size_t)field->width * field->depth;
    field->spans = memory_resize(NULL, r->count + 1, sizeof *field->spans);
    field->first = r->heads;
    uint32_t count = 0;
    for (size_t column = 0; column <= columns; column++) {
        uint32_t number = r->heads[column];
        field->first[column] = count;
        for (; number; number = r->pool[number].next)
            field->spans[count++] = r->pool[number].filled;
    }
}

heightfield heightfield_create(const level *source, bounds area, float cell_m, float floor_normal_y)
{
    assert(cell_m > 0 && v3_within(area.min, 2 * LEVEL_REACH_M) &&
           v3_within(area.max, 2 * LEVEL_REACH_M));
    cell_m = affordable_cell_m(source, area, cell_m);
    /* The odd margin keeps walls at round coordinates off the lines between columns. */
    bounds padded = bounds_grow(area, 1.37f * cell_m);
    rasteriser r = {{cell_m, padded.min.x, padded.min.z,
                     (uint32_t)((padded.max.x - padded.min.x) / cell_m) + 1,
                     (uint32_t)((padded.max.z - padded.min.z) / cell_m) + 1},
                    floor_normal_y,
                    max_f(GAP_KEPT_M, cell_m)};
    r.heads = memory_zeroed((size_t)r.field.width * r.field.depth + 1, sizeof *r.heads);
    for (triangle_cursor at = {source, PART_SOLID}; triangle_next(&at);)
        if (overlaps_in_plan(triangle_extent(&at.shape), padded))
            fill_triangle(&r, &at.shape);
    lay_out_spans(&r);
    free(r.pool);
    return r.field;
}

void heightfield_destroy(heightfield *field)
{
    free(field->first);
    free(field->spans);
    *field = (heightfield){0};
}

bool heightfield_column_at(const heightfield *field, v3 point, uint32_t *column)
{
    float x = (point.x - field->west) / field->cell_m, z = (point.z - field->north) / field->cell_m;
    if (!(x >= 0 && z >= 0 && x < (float)field->width && z < (float)field->depth))
        return false;
    *column = (uint32_t)z * field->width + (uint32_t)x;
    return true;
}

v3 heightfield_point(const heightfield *field, uint32_t column, float y)
{
    uint32_t x = column % field->width, z = column / field->width;
    return (v3){field->west + ((float)x + 0.5f) * field->cell_m, y,
                field->north + ((float)z + 0.5f) * field->cell_m};
}
