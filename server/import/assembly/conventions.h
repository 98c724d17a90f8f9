/* What other tools mean by the names of objects and materials: Unreal's and Unity's collision hulls
 * and levels of detail, and the tool brushes of Quake-style editors. The answers are MARK_ flags.
 */
#pragma once

#include "server/import/assembly/marks.h"

/* An object's meaning can depend on the names of the others. Zero is empty. */
typedef struct {
    uint64_t *keys;
    size_t count, capacity;
    bool sorted;
} name_index;

/* Add every object's name before asking about any. */
void name_index_add(name_index *names, const char *name, bool has_mesh);
void name_index_destroy(name_index *names);

uint32_t conventions_of_object(name_index *names, const char *name);
uint32_t conventions_of_material(const char *name);
