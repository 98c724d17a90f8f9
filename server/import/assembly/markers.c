#include "server/import/assembly/markers.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

object_traits markers_note_object(marker_list *list, object_traits parent, uint32_t marks,
                                  const char *name, const affine *to_world)
{
    object_traits traits = parent;
    traits.marks |= marks;
    if ((marks & MARK_PLAIN_BOWL) && !list->plain_bowl[0])
        text_copy(list->plain_bowl, sizeof list->plain_bowl, name);
    if (parent.bowl) /* the pieces of one bowl are often all named alike */
        marks &= ~(uint32_t)MARK_BOWL;
    if (!(marks & (MARK_SPAWN | MARK_BOWL | MARK_TABLE)) || list->count == MARKERS_MAX ||
        !d3_fits_float(to_world->origin))
        return traits;

    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(marker));
    marker *added = &list->items[list->count++];
    *added = (marker){.marks = marks, .origin = to_world->origin};
    text_copy(added->name, sizeof added->name, name);
    double length = d3_length(to_world->z);
    if (length > 0 && isfinite(length))
        added->front = d3_scale(to_world->z, 1 / length);

    if (marks & MARK_BOWL)
        traits.bowl = (uint32_t)list->count;
    if (marks & (MARK_SPAWN | MARK_TABLE))
        traits.place = (uint32_t)list->count;
    if (parent.place && (list->items[parent.place - 1].marks & marks & (MARK_SPAWN | MARK_TABLE)))
        list->items[parent.place - 1].holds_others = true;
    return traits;
}

void markers_note_triangle(marker_list *list, object_traits traits, bool solid, const d3 corners[3],
                           const uint32_t indices[3])
{
    if (traits.place) {
        marker *place = &list->items[traits.place - 1];
        place->solid |= solid;
        survey_add(&place->shape, corners);
    }
    if (traits.bowl && indices && solid) {
        marker *bowl = &list->items[traits.bowl - 1];
        bowl->indices = memory_reserve(bowl->indices, &bowl->triangle_capacity,
                                       bowl->triangle_count + 1, 3 * sizeof *indices);
        memcpy(bowl->indices + 3 * bowl->triangle_count++, indices, 3 * sizeof *indices);
    }
}

void markers_transform(marker_list *list, const affine *change)
{
    for (size_t i = 0; i < list->count; i++) {
        marker *mark = &list->items[i];
        mark->origin = affine_point(change, mark->origin);
        mark->front = affine_direction(change, mark->front);
        survey_transform(&mark->shape, change);
    }
}

void markers_measure_bowls(const marker_list *list, level *target, warning_list *warnings)
{
    target->bowls = memory_zeroed(LEVEL_BOWLS_MAX, sizeof *target->bowls);
    for (size_t i = 0; i < list->count && target->bowl_count < LEVEL_BOWLS_MAX; i++) {
        const marker *bowl = &list->items[i];
        if (!(bowl->marks & MARK_BOWL))
            continue;
        if (bowl_measure(target->positions, bowl->indices, (uint32_t)bowl->triangle_count,
                         &target->bowls[target->bowl_count]))
            target->bowl_count++;
        else
            warning_add(warnings, "the bowl \"%s\" is ignored: it has no solid mesh of any width",
                        bowl->name);
    }
}

void markers_destroy(marker_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].indices);
    free(list->items);
    *list = (marker_list){0};
}
