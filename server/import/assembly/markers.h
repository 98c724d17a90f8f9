/* The objects that stand for something: spawn points, bowls and the table's spot. */
#pragma once

#include "common/level/level.h"
#include "server/import/assembly/marks.h"
#include "server/import/assembly/survey.h"

enum { MARKERS_MAX = 2048, MARKER_NAME_BYTES = 96 };

typedef struct {
    uint32_t marks;
    char name[MARKER_NAME_BYTES];
    d3 origin, front;
    survey shape;      /* of the triangles in and under it */
    bool solid;        /* whether any of them is */
    bool holds_others; /* it has places among its children, which speak for it */
    uint32_t *indices; /* of a bowl's solid triangles */
    size_t triangle_count, triangle_capacity;
} marker;

/* Zero is empty. */
typedef struct {
    marker *items;
    size_t count, capacity;
    bool without_origins;               /* as in OBJ: only its triangles say where an object is */
    char plain_bowl[MARKER_NAME_BYTES]; /* the first name that might have meant a bowl */
} marker_list;

/* What an object passes down to its children. A marker's number is its index plus one. */
typedef struct {
    uint32_t marks;
    uint32_t place, bowl; /* numbers of markers, or 0 */
} object_traits;

#define TRAITS_ORDINARY ((object_traits){0})

/* Applies an object's marks to its parent's traits, and lists it if it is a marker. */
object_traits markers_note_object(marker_list *list, object_traits parent, uint32_t marks,
                                  const char *name, const affine *to_world);
/* `indices` is NULL for a triangle that is not in the level. */
void markers_note_triangle(marker_list *list, object_traits traits, bool solid, const d3 corners[3],
                           const uint32_t indices[3]);
/* `change` keeps to the axes. */
void markers_transform(marker_list *list, const affine *change);
/* Gives the level its bowls. */
void markers_measure_bowls(const marker_list *list, level *target, warning_list *warnings);
void markers_destroy(marker_list *list);
