#include "common/base/memory.h"
#include "common/collide/octree_layout.h"
#include "common/math/lanes.h"

enum { CACHE_LINE = 64, LEAVES_AHEAD = 16 };

typedef float float4 __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

LANES_INLINE uint32_t children_in_box(const octree_node *node, lanes3 low, lanes3 high)
{
    uint32_t bits = 0;
    for (int i = 0; i < OCTREE_CHILDREN; i += LANES) {
        lanes_mask x =
            (lanes_load(node->min[0] + i) <= high.x) & (lanes_load(node->max[0] + i) >= low.x);
        lanes_mask y =
            (lanes_load(node->min[1] + i) <= high.y) & (lanes_load(node->max[1] + i) >= low.y);
        lanes_mask z =
            (lanes_load(node->min[2] + i) <= high.z) & (lanes_load(node->max[2] + i) >= low.z);
        bits |= lanes_bits(x & y & z) << i;
    }
    return bits;
}

LANES_INLINE float4 load_vertex(const v3 *vertex)
{
    float4 value;
    memcpy(&value, vertex, sizeof value);
    return value;
}

LANES_INLINE bool spans_box(float4 a, float4 b, float4 c, float4 low, float4 high)
{
#ifdef LANES_X86
    float4 least = _mm_min_ps(_mm_min_ps(a, b), c), most = _mm_max_ps(_mm_max_ps(a, b), c);
    return _mm_movemask_ps((float4)((most < low) | (least > high))) == 0;
#else
    halves apart =
        (halves)(((a < low) & (b < low) & (c < low)) | ((a > high) & (b > high) & (c > high)));
    return (apart[0] | apart[1]) == 0;
#endif
}

/* The fourth floats of `low` and `high` are infinite, so whatever follows a vertex passes. */
LANES_INLINE uint32_t triangles_in_box(const octree *tree, octree_child leaf, float4 low,
                                       float4 high)
{
    const v3 *vertices = tree->vertices + leaf.first_vertex;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < leaf.triangles; i++) {
        const uint8_t *corners = tree->corners[leaf.first + i];
        float4 a = load_vertex(vertices + corners[0]);
        float4 b = load_vertex(vertices + corners[1]);
        float4 c = load_vertex(vertices + corners[2]);
        bits |= (uint32_t)spans_box(a, b, c, low, high) << i;
    }
    return bits;
}

/* A walker's next triangles are seldom in the CPU's cache, so several leaves are fetched at once.
 */
LANES_INLINE void prefetch_leaf(const octree *tree, octree_child child)
{
    __builtin_prefetch(tree->corners + child.first);
    uint32_t own = child.first_vertex + OCTREE_SHARED_VERTICES;
    for (uint32_t at = own - 5; at < MIN(own + 15, tree->vertex_count);
         at += CACHE_LINE / sizeof(v3))
        __builtin_prefetch(tree->vertices + at);
}

/* Takes leaves off the stack of a walk, in order, until there are no more or enough. */
LANES_INLINE uint32_t find_leaves(const octree *tree, bounds box, octree_child *stack,
                                  uint32_t *waiting, octree_child leaves[LEAVES_AHEAD])
{
    lanes3 low = lanes3_all(box.min), high = lanes3_all(box.max);
    uint32_t count = 0, height = *waiting;
    while (height > 0 && count < LEAVES_AHEAD) {
        octree_child next = stack[--height];
        if (next.triangles > 0) {
            prefetch_leaf(tree, next);
            leaves[count++] = next;
            continue;
        }
        const octree_node *node = &tree->nodes[next.first];
        for (uint32_t bits = children_in_box(node, low, high); bits;) {
            int last = 31 - __builtin_clz(bits);
            bits ^= 1u << last;
            octree_child child = stack[height++] = node->children[last];
            memory_prefetch(&tree->nodes[child.triangles ? 0 : child.first], sizeof *node);
        }
    }
    *waiting = height;
    return count;
}

void LANES_NAME(octree_walk_box)(const octree *tree, bounds box, octree_triangle_visitor *visit,
                                 void *context)
{
    /* An endless box would overlap the empty bounds of unused slots. */
    box = (bounds){v3_max(box.min, tree->extent.min), v3_min(box.max, tree->extent.max)};
    float4 low = {box.min.x, box.min.y, box.min.z, -INFINITY};
    float4 high = {box.max.x, box.max.y, box.max.z, INFINITY};

    octree_child stack[OCTREE_STACK], leaves[LEAVES_AHEAD];
    stack[0] = (octree_child){0};
    for (uint32_t waiting = 1; waiting > 0;) {
        uint32_t count = find_leaves(tree, box, stack, &waiting, leaves), found[LEAVES_AHEAD];
        for (uint32_t at = 0; at < count; at++)
            found[at] = triangles_in_box(tree, leaves[at], low, high);
        for (uint32_t at = 0; at < count; at++) {
            for (uint32_t bits = found[at]; bits; bits &= bits - 1) {
                uint32_t i = (uint32_t)__builtin_ctz(bits);
                triangle shape = octree_leaf_triangle(tree, leaves[at], i);
                if (!visit(context, leaves[at].first + i, &shape))
                    return;
            }
        }
    }
}

typedef struct {
    float from[3], per_metre[3];
    float reach;
} path;

/* The slab test. Fills `entry` with the fraction at which the path enters each child. */
LANES_INLINE uint32_t children_on_path(const octree_node *node, const path *way, float limit,
                                       float *entry)
{
    uint32_t bits = 0;
    for (int i = 0; i < OCTREE_CHILDREN; i += LANES) {
        lanes enter = lanes_all(0), leave = lanes_all(limit);
        for (int axis = 0; axis < 3; axis++) {
            lanes low = lanes_load(node->min[axis] + i) - way->from[axis] - way->reach;
            lanes high = lanes_load(node->max[axis] + i) - way->from[axis] + way->reach;
            float rate = way->per_metre[axis];
            enter = lanes_max(enter, (rate < 0 ? high : low) * rate);
            leave = lanes_min(leave, (rate < 0 ? low : high) * rate);
        }
        lanes_store(entry + i, enter);
        bits |= lanes_bits(enter <= leave) << i;
    }
    return bits;
}

static float inverse(float length)
{
    return abs_f(length) > 1e-20f ? 1 / length : 1e20f;
}

void LANES_NAME(octree_walk_path)(const octree *tree, v3 from, float radius, v3 motion,
                                  octree_leaf_visitor *visit, void *context)
{
    float rounding = 1e-5f + 1e-6f * v3_length(motion);
    path way = {{from.x, from.y, from.z},
                {inverse(motion.x), inverse(motion.y), inverse(motion.z)},
                radius + rounding};
    octree_child stack[OCTREE_STACK];
    float entries[OCTREE_STACK];
    stack[0] = (octree_child){0};
    entries[0] = 0;
    float limit = 1;
    for (uint32_t waiting = 1; waiting > 0;) {
        octree_child next = stack[--waiting];
        if (entries[waiting] > limit)
            continue;
        if (next.triangles > 0) {
            limit = visit(context, tree, next);
            continue;
        }
        const octree_node *node = &tree->nodes[next.first];
        float entry[OCTREE_CHILDREN];
        uint32_t siblings = waiting;
        for (uint32_t bits = children_on_path(node, &way, limit, entry); bits; bits &= bits - 1) {
            int child = __builtin_ctz(bits);
            uint32_t at = waiting++;
            for (; at > siblings && entries[at - 1] < entry[child]; at--) {
                stack[at] = stack[at - 1];
                entries[at] = entries[at - 1];
            }
            stack[at] = node->children[child];
            entries[at] = entry[child];
        }
    }
}
