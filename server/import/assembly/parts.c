#include "server/import/assembly/parts.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { FLAG_SETS = 2 * PART_BACKDROP /* the collision mesh comes later */ };

typedef uint32_t corner_indices[3];

/* Lists one part for each kind in `parts`, in order of first use, and returns how many. `groups`
 * maps a kind to its index there, plus one. */
static uint32_t group_parts(const level *target, uint32_t *groups, level_part *parts)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < target->part_count; i++) {
        const level_part *part = &target->parts[i];
        assert(part->flags < FLAG_SETS);
        uint32_t *group = &groups[(size_t)part->material * FLAG_SETS + part->flags];
        if (*group == 0) {
            parts[count] = (level_part){.material = part->material, .flags = part->flags};
            *group = ++count;
        }
        parts[*group - 1].triangle_count += part->triangle_count;
    }
    return count;
}

static void gather_triangles(level *target, const uint32_t *groups, level_part *parts,
                             uint32_t count)
{
    for (uint32_t i = 0, first = 0; i < count; i++) {
        parts[i].first_triangle = first;
        first += parts[i].triangle_count;
        parts[i].triangle_count = 0;
    }
    corner_indices *from = (corner_indices *)target->indices;
    corner_indices *to = memory_resize(NULL, target->triangle_count, sizeof *to);
    for (uint32_t i = 0; i < target->part_count; i++) {
        const level_part *part = &target->parts[i];
        level_part *group = &parts[groups[(size_t)part->material * FLAG_SETS + part->flags] - 1];
        memcpy(to + group->first_triangle + group->triangle_count, from + part->first_triangle,
               part->triangle_count * sizeof *to);
        group->triangle_count += part->triangle_count;
    }
    free(target->indices);
    target->indices = (uint32_t *)to;
    memcpy(target->parts, parts, count * sizeof *parts);
    target->part_count = count;
}

void parts_merge(level *target)
{
    size_t kinds = (size_t)target->material_count * FLAG_SETS;
    uint32_t *groups = memory_zeroed(kinds, sizeof *groups);
    level_part *parts = memory_zeroed(MIN(kinds, target->part_count), sizeof *parts);
    uint32_t count = group_parts(target, groups, parts);
    if (count < target->part_count)
        gather_triangles(target, groups, parts, count);
    free(parts);
    free(groups);
}

void parts_change_chosen(level *target, const uint8_t *chosen, part_change *change, void *context)
{
    corner_indices *from = (corner_indices *)target->indices;
    corner_indices *to = memory_resize(NULL, target->triangle_count, sizeof *to);
    level_part *parts = memory_zeroed(2 * (size_t)target->part_count, sizeof *parts);
    uint32_t part_count = 0, written = 0;
    for (uint32_t i = 0; i < 2 * target->part_count; i++) {
        level_part old = target->parts[i / 2], made = old;
        bool wants_chosen = i % 2;
        uint32_t first = written;
        for (uint32_t t = old.first_triangle; t < old.first_triangle + old.triangle_count; t++)
            if ((chosen[t] != 0) == wants_chosen)
                memcpy(to[written++], from[t], sizeof *to);
        if (wants_chosen && written > first)
            made = change(context, old);
        if (made.flags == 0)
            written = first;
        if (written > first)
            parts[part_count++] = (level_part){first, written - first, made.material, made.flags};
    }
    free(target->indices);
    free(target->parts);
    target->indices = (uint32_t *)to;
    target->parts = parts;
    target->part_count = part_count;
    target->triangle_count = written;
    parts_merge(target);
}
