/* The materials of OBJ and FBX, read as their editors show them. */
#pragma once

#include "server/import/assembly/palette.h"

typedef struct {
    level_material material;
    float opacity;
    bool names_texture; /* even one that was left out */
    byte_buffer mask;   /* the file of a separate opacity image, if there is one */
    const char *mask_name;
} phong_material;

/* Returns the material's index, and frees the mask. */
uint32_t phong_add(palette *looks, phong_material *source, const char *name);
