#include "server/import/collision/trapezoid_cover.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROW_M 0.004
#define GAP_M 0.006
#define STRAIGHT_M 0.0015
/* Corners are rounded to this, so that near copies become copies. */
#define ROUNDING_M (1.0 / 512)
#define GROWTH_M 0.0005
enum { TILE_ROWS = 1000 };

typedef struct {
    double low, high;
} span;

/* One side of a growing trapezoid, and the slopes that still pass near its end in every row. */
typedef struct {
    double first, last;
    span slopes;
} side;

typedef struct {
    int64_t first_row, rows;
    side left, right;
} growing;

typedef struct {
    growing *items;
    size_t count, capacity;
} growing_list;

typedef struct {
    plane_point origin;
    /* The row's spans, merged by the GAP_M in which they begin: a sort in one step each. */
    span *buckets;
    uint64_t *bucket_bits;
    size_t words;
    growing_list open, runs;
    trapezoid_list *cover;
} sweep;

static int compare_points(const void *first, const void *second)
{
    const plane_point *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static int compare_triangles(const void *first, const void *second)
{
    const plane_triangle *a = first, *b = second;
    int order = 0;
    for (int i = 0; i < 3 && order == 0; i++)
        order = compare_points(&a->corners[i], &b->corners[i]);
    return order;
}

static int64_t row_of(double y)
{
    return (int64_t)(y / ROW_M);
}

/* Moves them next to (0, 0), and sorts them and their corners from the bottom. Drops copies. */
static size_t prepare(plane_triangle *triangles, size_t count, plane_point *origin,
                      plane_point *size)
{
    *origin = triangles[0].corners[0];
    *size = (plane_point){0};
    for (size_t i = 0; i < 3 * count; i++) {
        plane_point p = triangles[i / 3].corners[i % 3];
        *origin = (plane_point){MIN(origin->x, p.x), MIN(origin->y, p.y)};
    }
    for (size_t i = 0; i < count; i++) {
        for (plane_point *p = triangles[i].corners; p < triangles[i].corners + 3; p++) {
            p->x = floor((p->x - origin->x) / ROUNDING_M + 0.5) * ROUNDING_M;
            p->y = floor((p->y - origin->y) / ROUNDING_M + 0.5) * ROUNDING_M;
            *size = (plane_point){MAX(size->x, p->x), MAX(size->y, p->y)};
        }
        qsort(triangles[i].corners, 3, sizeof(plane_point), compare_points);
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_triangles(&triangles[i], &triangles[kept - 1]) != 0)
            triangles[kept++] = triangles[i];
    return kept;
}

static span span_with(span s, double x)
{
    return (span){MIN(s.low, x), MAX(s.high, x)};
}

/* `from` is no higher than `to`. */
static span span_with_edge(span s, plane_point from, plane_point to, span row)
{
    if (to.y < row.low || from.y > row.high)
        return s;
    if (from.y >= row.low && to.y <= row.high)
        return span_with(span_with(s, from.x), to.x);
    double slope = (to.x - from.x) / (to.y - from.y);
    s = span_with(s, from.x + slope * (MAX(row.low, from.y) - from.y));
    return span_with(s, from.x + slope * (MIN(row.high, to.y) - from.y));
}

static void mark_triangle(sweep *s, const plane_triangle *shape, int64_t row)
{
    const plane_point *p = shape->corners;
    span heights = {(double)row * ROW_M, (double)(row + 1) * ROW_M}, touched = {1e30, -1e30};
    touched = span_with_edge(touched, p[0], p[2], heights);
    touched = span_with_edge(touched, p[0], p[1], heights);
    touched = span_with_edge(touched, p[1], p[2], heights);
    if (touched.low > touched.high)
        return;
    size_t at = (size_t)(MAX(touched.low, 0) / GAP_M);
    if (s->bucket_bits[at / 64] >> at % 64 & 1)
        touched = span_with(span_with(touched, s->buckets[at].low), s->buckets[at].high);
    s->buckets[at] = touched;
    s->bucket_bits[at / 64] |= 1ull << at % 64;
}

static side side_at(double x)
{
    return (side){x, x, {-INFINITY, INFINITY}};
}

/* Each piece of the run starts as a trapezoid of one row. */
static void add_run(sweep *s, span run, int64_t row)
{
    const double tile_m = TILE_ROWS * ROW_M;
    run = (span){run.low - GROWTH_M, run.high + GROWTH_M};
    while (run.low < run.high) {
        /* A border that is very near an end would only cut off a sliver. */
        double end = (floor((run.low + GAP_M) / tile_m) + 1) * tile_m;
        end = end + GAP_M < run.high ? end : run.high;
        s->runs.items =
            memory_reserve(s->runs.items, &s->runs.capacity, s->runs.count + 1, sizeof(growing));
        s->runs.items[s->runs.count++] = (growing){row, 1, side_at(run.low), side_at(end)};
        run.low = end;
    }
}

static void collect_runs(sweep *s, int64_t row)
{
    s->runs.count = 0;
    span run = {0, -1};
    for (size_t word = 0; word < s->words; word++) {
        for (uint64_t bits = s->bucket_bits[word]; bits; bits &= bits - 1) {
            span next = s->buckets[64 * word + (size_t)__builtin_ctzll(bits)];
            if (next.low > run.high + GAP_M) {
                add_run(s, run, row);
                run = next;
            }
            run.high = MAX(run.high, next.high);
        }
        s->bucket_bits[word] = 0;
    }
    add_run(s, run, row);
}

static bool side_extend(side *own, double x, int64_t rows)
{
    double slope = (x - own->first) / (double)rows;
    /* Along a line that is nearly level, a small way off it is a long way in x. */
    double slack = (STRAIGHT_M + fabs(slope) / 4) / (double)rows;
    bool straight = slope >= own->slopes.low && slope <= own->slopes.high;
    own->last = x;
    own->slopes = (span){MAX(own->slopes.low, slope - slack), MIN(own->slopes.high, slope + slack)};
    return straight;
}

static bool overlap(const growing *a, const growing *b)
{
    return a->left.last < b->right.last && b->left.last < a->right.last;
}

static bool overlaps_a_neighbour(const growing *one, const growing_list *list, size_t at)
{
    return (at > 0 && overlap(one, &list->items[at - 1])) ||
           (at + 1 < list->count && overlap(one, &list->items[at + 1]));
}

static void finish(sweep *s, const growing *done)
{
    double x = s->origin.x, bottom = s->origin.y + (double)done->first_row * ROW_M;
    double top = s->origin.y + (double)(done->first_row + done->rows) * ROW_M;
    trapezoid_list *cover = s->cover;
    cover->items =
        memory_reserve(cover->items, &cover->capacity, cover->count + 1, sizeof(trapezoid));
    cover->items[cover->count++] = (trapezoid){{{x + done->left.first, bottom},
                                                {x + done->right.first, bottom},
                                                {x + done->right.last, top},
                                                {x + done->left.last, top}}};
}

/* Where runs fork or join, trapezoids end: a slanted side would leave a crack there. */
static void join_rows(sweep *s, int64_t row)
{
    growing *runs = s->runs.items;
    size_t at = 0;
    for (size_t i = 0; i < s->open.count; i++) {
        const growing *below = &s->open.items[i];
        while (at < s->runs.count && runs[at].right.last <= below->left.last)
            at++;
        growing grown = *below;
        if (row % TILE_ROWS != 0 && at < s->runs.count && overlap(below, &runs[at]) &&
            !overlaps_a_neighbour(below, &s->runs, at) &&
            !overlaps_a_neighbour(&runs[at], &s->open, i) &&
            side_extend(&grown.left, runs[at].left.last, grown.rows) &&
            side_extend(&grown.right, runs[at].right.last, grown.rows)) {
            grown.rows++;
            runs[at] = grown;
        } else {
            finish(s, below);
        }
    }
    growing_list spare = s->open;
    s->open = s->runs;
    s->runs = spare;
}

bool trapezoid_cover(plane_triangle *triangles, size_t count, size_t count_max, int64_t *steps_left,
                     trapezoid_list *cover)
{
    sweep s = {.cover = cover};
    plane_point size;
    count = prepare(triangles, count, &s.origin, &size);
    s.words = (size_t)(size.x / GAP_M) / 64 + 2;
    int64_t rows = row_of(size.y) + 2, steps = rows * (int64_t)s.words / 8;
    for (size_t i = 0; i < count; i++)
        steps += row_of(triangles[i].corners[2].y) - row_of(triangles[i].corners[0].y) + 1;
    if (steps > *steps_left)
        return false;
    *steps_left -= steps;

    s.buckets = memory_resize(NULL, 64 * s.words, sizeof *s.buckets);
    s.bucket_bits = memory_zeroed(s.words, sizeof *s.bucket_bits);
    size_t active = 0, next = 0; /* those that the row crosses are gathered at the front */
    for (int64_t row = 0; row < rows && cover->count <= count_max; row++) {
        while (next < count && row_of(triangles[next].corners[0].y) <= row)
            triangles[active++] = triangles[next++];
        for (size_t i = active; i-- > 0;) {
            mark_triangle(&s, &triangles[i], row);
            if (row_of(triangles[i].corners[2].y) <= row)
                triangles[i] = triangles[--active];
        }
        collect_runs(&s, row);
        join_rows(&s, row);
    }
    free(s.buckets);
    free(s.bucket_bits);
    free(s.open.items);
    free(s.runs.items);
    return cover->count <= count_max;
}
