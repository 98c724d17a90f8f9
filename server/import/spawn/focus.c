#include "server/import/spawn/focus.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"

#include <stdlib.h>

enum { COLUMNS_WANTED = 30000, TRIANGLES_SAMPLED = 1 << 15, BINS = 128, BINS_A_WINDOW = 4 };

#define CELL_FINEST_M 0.08f
#define CELL_COARSEST_M 0.25f /* a door still shows */
#define WHOLE_M \
    110.0f /* a level with more area than a square of this side is seen through a window */
#define WINDOW_M 76.0f /* it holds TABLES_MAX */
#define WALL_AREA_COUNTED_M2 6.0f

typedef struct {
    double weight, x, z; /* the last two are weighted sums */
} bin;

static bool is_solid(const level *source, uint32_t number, uint32_t *part)
{
    while (number >= source->parts[*part].first_triangle + source->parts[*part].triangle_count)
        ++*part;
    return level_part_roles(&source->parts[*part]) & PART_SOLID;
}

/* Floors count faintly, for the sake of a level that has nothing else. */
static void fill_bins(const level *source, bounds extent, float bin_m, bin (*bins)[BINS])
{
    uint32_t stride = source->triangle_count / TRIANGLES_SAMPLED + 1, part = 0;
    for (uint32_t i = 0; i < source->triangle_count; i += stride) {
        if (!is_solid(source, i, &part))
            continue;
        triangle shape = level_triangle(source, i);
        v3 face = triangle_face(&shape), middle = triangle_middle(&shape);
        if (bounds_longest_side(triangle_extent(&shape)) > WINDOW_M)
            continue;
        float area = v3_length(face) / 2;
        v3 off_middle = v3_scale(v3_sub(middle, bounds_middle(extent)), 1 / (BINS * bin_m));
        double weight =
            min_f(area, WALL_AREA_COUNTED_M2) * (abs_f(face.y) < 1.3f * area ? 1 : 1e-3) /
            (1 + 16 * v3_dot(off_middle, off_middle) * (abs_f(face.y) < 1.3f * area ? 0.1 : 1));
        bin *own = &bins[MIN((int)((middle.z - extent.min.z) / bin_m), BINS - 1)]
                        [MIN((int)((middle.x - extent.min.x) / bin_m), BINS - 1)];
        *own = (bin){own->weight + weight, own->x + weight * middle.x, own->z + weight * middle.z};
    }
}

static v3 busiest_place(const level *source, bounds extent)
{
    float bin_m = max_f(WINDOW_M / BINS_A_WINDOW, bounds_longest_side(extent) / BINS);
    int side = MAX(1, (int)(0.75f * WINDOW_M / bin_m));
    bin(*bins)[BINS] = memory_zeroed(BINS, sizeof *bins);
    fill_bins(source, extent, bin_m, bins);
    bin best = {0};
    for (int z = 0; z + side <= BINS; z++)
        for (int x = 0; x + side <= BINS; x++) {
            bin sum = {0};
            for (int i = 0; i < side * side; i++) {
                const bin *own = &bins[z + i / side][x + i % side];
                sum = (bin){sum.weight + own->weight, sum.x + own->x, sum.z + own->z};
            }
            best = sum.weight > best.weight ? sum : best;
        }
    free(bins);
    return best.weight > 0 ? (v3){(float)(best.x / best.weight), 0, (float)(best.z / best.weight)}
                           : bounds_middle(extent);
}

surface focus_surface(const level *source, const v3 *around)
{
    bounds area = level_extent(source);
    v3 size = v3_sub(area.max, area.min);
    if (size.x * size.z > WHOLE_M * WHOLE_M || max_f(size.x, size.z) > 8 * WINDOW_M) {
        v3 half = v3_scale(v3_min(size, (v3){WINDOW_M, INFINITY, WINDOW_M}), 0.5f);
        v3 middle = around ? *around : busiest_place(source, area);
        middle = v3_min(v3_max(middle, v3_add(area.min, half)), v3_sub(area.max, half));
        area = (bounds){v3_sub(middle, half), v3_add(middle, half)};
        size = v3_scale(half, 2);
    }
    return surface_create(
        source, area,
        clamp_f(sqrtf(size.x * size.z / COLUMNS_WANTED), CELL_FINEST_M, CELL_COARSEST_M));
}
