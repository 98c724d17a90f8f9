/* The nodes of the default scene, placed. It may be any depth: nothing here recurses. */
#pragma once

#include "server/import/assembly/affine.h"
#include "server/import/gltf/document.h"

typedef struct {
    uint32_t index;  /* in the document */
    uint32_t parent; /* an earlier entry of the hierarchy, or GLTF_NONE */
    affine to_model;
} gltf_node;

/* In depth-first order, as an editor lists them. Release `nodes` with free(), even on failure. */
typedef struct {
    gltf_node *nodes;
    uint32_t count;
} gltf_hierarchy;

/* Refuses nodes that do not form trees. */
bool gltf_hierarchy_read(const gltf_document *document, gltf_hierarchy *scene, error_info *error);
