/* The materials of an OBJ file. Nothing that is wrong with them stops an import. */
#pragma once

#include "server/import/assembly/builder.h"
#include "server/import/obj/obj_text.h"

typedef struct mtl_library mtl_library;

/* How a material's texture lies on its faces. */
typedef struct {
    uint32_t material;
    float scale[2], offset[2];
} mtl_use;

mtl_library *mtl_create(bundle *files, builder *out);
void mtl_destroy(mtl_library *library);

/* `names` is the rest of an mtllib statement. Load every file before the first mtl_find. */
void mtl_load(mtl_library *library, text_span names);
/* `name` is the rest of a usemtl statement. A material enters the level when it is first found. */
mtl_use mtl_find(mtl_library *library, text_span name);
