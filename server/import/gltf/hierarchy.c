#include "server/import/gltf/hierarchy.h"

#include "common/base/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t parent, first_child, next_sibling; /* nodes of the document, or GLTF_NONE */
    uint32_t entry;                             /* in the hierarchy */
    bool listed;                                /* by the scene */
    bool reached;
} node_links;

static bool link_children(const gltf_list *nodes, node_links *links, uint32_t parent,
                          error_info *error)
{
    uint32_t *next = &links[parent].first_child, child;
    const cJSON *children = gltf_member(nodes->items[parent], "children"), *item;
    cJSON_ArrayForEach (item, children) {
        if (!gltf_index(nodes, item, &child, error))
            return error_prefix(error, "nodes[%u]", parent);
        if (links[child].parent != GLTF_NONE)
            return error_set(error,
                             "nodes[%u] is a child of nodes[%u] and again of nodes[%u]; the nodes "
                             "must form a tree, with no cycle and no shared branch",
                             child, links[child].parent, parent);
        links[child].parent = parent;
        *next = child;
        next = &links[child].next_sibling;
    }
    return true;
}

static bool list_scene(const gltf_document *document, node_links *links, error_info *error)
{
    uint32_t scene, node;
    if (document->scenes.count == 0) { /* a library of objects: take them all */
        for (uint32_t i = 0; i < document->nodes.count; i++)
            links[i].listed = true;
        return true;
    }
    if (!gltf_optional_index(&document->scenes, document->root, "scene", &scene, error))
        return false;
    scene = scene == GLTF_NONE ? 0 : scene;
    const cJSON *roots = gltf_member(document->scenes.items[scene], "nodes"), *item;
    cJSON_ArrayForEach (item, roots) {
        if (!gltf_index(&document->nodes, item, &node, error))
            return error_prefix(error, "scenes[%u]", scene);
        links[node].listed = true;
    }
    return true;
}

static bool read_transform(const cJSON *node, affine *local, error_info *error)
{
    double m[16] = {0}, move[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (!gltf_numbers(node, "matrix", 16, m, error) ||
        !gltf_numbers(node, "translation", 3, move, error) ||
        !gltf_numbers(node, "rotation", 4, turn, error) ||
        !gltf_numbers(node, "scale", 3, scale, error))
        return false;
    affine matrix = {
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    *local = gltf_member(node, "matrix") ? matrix : affine_from_parts(move, turn, scale);
    return true;
}

static bool visit(const gltf_list *nodes, node_links *links, uint32_t index, gltf_hierarchy *scene,
                  error_info *error)
{
    node_links *link = &links[index];
    uint32_t parent = link->parent == GLTF_NONE ? GLTF_NONE : links[link->parent].entry;
    link->reached = true;
    if (parent == GLTF_NONE && !link->listed)
        return true;
    affine local;
    if (!read_transform(nodes->items[index], &local, error))
        return error_prefix(error, "nodes[%u]", index);
    link->entry = scene->count++;
    scene->nodes[link->entry] = (gltf_node){
        index, parent,
        parent == GLTF_NONE ? local : affine_compose(&scene->nodes[parent].to_model, &local)};
    return true;
}

static uint32_t next_depth_first(const node_links *links, uint32_t index)
{
    if (links[index].first_child != GLTF_NONE)
        return links[index].first_child;
    while (index != GLTF_NONE && links[index].next_sibling == GLTF_NONE)
        index = links[index].parent;
    return index == GLTF_NONE ? GLTF_NONE : links[index].next_sibling;
}

static bool walk(const gltf_document *document, node_links *links, gltf_hierarchy *scene,
                 error_info *error)
{
    const gltf_list *nodes = &document->nodes;
    for (uint32_t i = 0; i < nodes->count; i++)
        if (!link_children(nodes, links, i, error))
            return false;
    if (!list_scene(document, links, error))
        return false;

    for (uint32_t root = 0; root < nodes->count; root++) {
        if (links[root].parent != GLTF_NONE)
            continue;
        for (uint32_t i = root; i != GLTF_NONE; i = next_depth_first(links, i))
            if (!visit(nodes, links, i, scene, error))
                return false;
    }
    /* With one parent each, only a cycle keeps a node from every root. */
    for (uint32_t i = 0; i < nodes->count; i++)
        if (!links[i].reached)
            return error_set(error, "nodes[%u] is in or under a cycle of nodes", i);
    return true;
}

bool gltf_hierarchy_read(const gltf_document *document, gltf_hierarchy *scene, error_info *error)
{
    uint32_t count = document->nodes.count;
    *scene = (gltf_hierarchy){memory_zeroed(count, sizeof(gltf_node))};
    node_links *links = memory_zeroed(count, sizeof *links);
    for (uint32_t i = 0; i < count; i++)
        links[i] = (node_links){GLTF_NONE, GLTF_NONE, GLTF_NONE, GLTF_NONE};
    bool ok = walk(document, links, scene, error);
    free(links);
    return ok;
}
