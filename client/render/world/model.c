#include "client/render/world/model.h"

#include "client/render/world/chunks.h"
#include "client/render/world/facets.h"
#include "common/base/memory.h"

#include <stdlib.h>

/* Many exporters mark solid things as blended. Whatever is this opaque goes in the solid layer. */
#define NEARLY_OPAQUE 0.97f

typedef struct {
    float order;
    uint32_t chunk;
} queued_chunk;

struct model {
    GLuint layout;
    GLuint buffers[SURFACE_ATTRIBUTES + 1]; /* the last holds the indices */
    texture_set textures;
    level_material *materials;
    chunk *chunks;
    size_t chunk_count;
    queued_chunk *queue;
    bool faceted;
    bool blank; /* all of one plain colour, so that checks must show its size and distance */
};

static void upload_attribute(const model *mesh, GLuint location, const void *values,
                             size_t vertex_count, size_t stride, GLint size, GLenum type)
{
    if (!values)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[location]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * stride), values, GL_STATIC_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, type != GL_FLOAT, (GLsizei)stride, NULL);
}

static void upload_geometry(model *mesh, const level *source, uint32_t material_count)
{
    glGenVertexArrays(1, &mesh->layout);
    glGenBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    glBindVertexArray(mesh->layout);
    size_t count = source->vertex_count;
    upload_attribute(mesh, SURFACE_POSITION, source->positions, count, sizeof(v3), 3, GL_FLOAT);
    upload_attribute(mesh, SURFACE_NORMAL, source->normals, count, 4, 4, GL_BYTE);
    upload_attribute(mesh, SURFACE_COLOUR, source->colours, count, 4, 4, GL_UNSIGNED_BYTE);
    upload_attribute(mesh, SURFACE_UV, source->uvs, count, sizeof(float[2]), 2, GL_FLOAT);

    chunk_list list = chunks_build(source, material_count);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[SURFACE_ATTRIBUTES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(list.triangle_count * sizeof *list.triangles), list.triangles,
                 GL_STATIC_DRAW);
    free(list.triangles);
    mesh->chunks = list.chunks;
    mesh->chunk_count = list.chunk_count;
    mesh->queue = memory_zeroed(list.chunk_count, sizeof *mesh->queue);
}

static bool is_blank(const level *source)
{
    for (uint32_t i = 1; i < source->material_count; i++) {
        if (v3_distance(v3_from(source->materials[i].colour),
                        v3_from(source->materials[0].colour)) > 0)
            return false;
    }
    return source->texture_count == 0 && !source->colours;
}

model *model_create(const level *source, const render_settings *settings)
{
    model *mesh = memory_zeroed(1, sizeof *mesh);
    level facets = {0};
    mesh->faceted = settings->quality == QUALITY_LOW && facets_cut(source, &facets);
    upload_geometry(mesh, mesh->faceted ? &facets : source, source->material_count);
    level_free(&facets);
    mesh->blank = is_blank(source);

    mesh->materials = memory_zeroed(source->material_count, sizeof *mesh->materials);
    for (uint32_t i = 0; i < source->material_count; i++)
        mesh->materials[i] = source->materials[i];
    mesh->textures = textures_create(source, settings);
    return mesh;
}

void model_destroy(model *mesh)
{
    if (!mesh)
        return;
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    textures_destroy(&mesh->textures);
    free(mesh->materials);
    free(mesh->chunks);
    free(mesh->queue);
    free(mesh);
}

texture_set *model_textures(model *mesh)
{
    return &mesh->textures;
}

static bool is_in_layer(const level_material *material, model_layer layer)
{
    bool blended = material->alpha == ALPHA_BLEND;
    if (layer == LAYER_TRANSLUCENT)
        return blended;
    /* An unlit surface is a lamp or a painted sky, and neither should cast a shadow. */
    if (layer == LAYER_SHADOW && material->flags & MATERIAL_UNLIT)
        return false;
    return !blended || material->colour[3] >= NEARLY_OPAQUE;
}

static bounds posed_bounds(bounds box, const model_pose *pose)
{
    v3 half = v3_scale(v3_sub(box.max, box.min), pose->scale / 2);
    v3 centre = quat_rotate(pose->rotation, v3_lerp(box.min, box.max, 0.5f));
    centre = v3_add_scaled(pose->origin, centre, pose->scale);
    if (pose->rotation.w != 1)
        return bounds_grow((bounds){centre, centre}, v3_length(half));
    return (bounds){v3_sub(centre, half), v3_add(centre, half)};
}

static int compare_queued(const void *left, const void *right)
{
    const queued_chunk *a = left, *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->chunk > b->chunk) - (a->chunk < b->chunk);
}

/* Solid chunks go near to far, so that hidden pixels are not shaded; the others, far to near. */
static size_t queue_visible(model *mesh, render_pass *pass, const model_pose *pose,
                            model_layer layer)
{
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->chunk_count; i++) {
        if (!is_in_layer(&mesh->materials[mesh->chunks[i].material], layer) ||
            (layer == LAYER_SHADOW && mesh->chunks[i].backdrop))
            continue;
        bounds box = posed_bounds(mesh->chunks[i].box, pose);
        if (!pass_sees(pass, box))
            continue;
        float away = v3_length(v3_add(box.min, box.max));
        mesh->queue[count++] = (queued_chunk){layer == LAYER_TRANSLUCENT ? -away : away, i};
    }
    if (layer != LAYER_SHADOW)
        qsort(mesh->queue, count, sizeof *mesh->queue, compare_queued);
    return count;
}

static GLuint texture_of(const model *mesh, uint32_t index)
{
    return index == LEVEL_NO_TEXTURE ? 0 : mesh->textures.names[index];
}

static uint32_t features_of(const model *mesh, const level_material *material, bool glazed,
                            model_layer layer)
{
    bool cut = material->alpha != ALPHA_OPAQUE && layer != LAYER_TRANSLUCENT;
    uint32_t features = cut ? FEATURE_CUTOFF : 0;
    if (texture_of(mesh, material->texture))
        features |= FEATURE_TEXTURE;
    if (layer == LAYER_SHADOW)
        return (cut ? features : 0) | FEATURE_DEPTH_ONLY | FEATURE_UNLIT;

    if (texture_of(mesh, material->emissive_texture))
        features |= FEATURE_EMISSIVE_TEXTURE;
    else if (mesh->faceted)
        features |= FEATURE_BY_VERTEX;
    if (material->flags & MATERIAL_UNLIT)
        features |= FEATURE_UNLIT;
    else if (glazed)
        features |= FEATURE_GLAZED;
    else if (mesh->blank)
        features |= FEATURE_CHECKED;
    if (!(features & (FEATURE_UNLIT | FEATURE_GLAZED)) && material->smoothness > 0)
        features |= FEATURE_SHINY;
    return features;
}

static bool use_material(const model *mesh, surface_programs *programs, uint32_t index,
                         const model_pose *pose, model_layer layer)
{
    const level_material *material = &mesh->materials[index];
    uint32_t features = features_of(mesh, material, pose->glazed, layer);
    const surface_program *program = surface_programs_get(programs, features);
    if (!program->id)
        return false;
    const float *glow = material->emissive;
    const quat *turn = &pose->rotation;
    glUseProgram(program->id);
    glUniform4f(program->placement, pose->origin.x, pose->origin.y, pose->origin.z, pose->scale);
    glUniform4f(program->rotation, turn->x, turn->y, turn->z, turn->w);
    glUniform4fv(program->colour, 1, material->colour);
    glUniform4f(program->emissive, glow[0], glow[1], glow[2],
                material->alpha == ALPHA_MASK ? material->alpha_cutoff : NEARLY_OPAQUE);
    glUniform2f(program->finish, material->metallic, material->smoothness);
    if (material->flags & MATERIAL_FRONT_ONLY && layer != LAYER_SHADOW)
        glEnable(GL_CULL_FACE);
    else
        glDisable(GL_CULL_FACE);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, texture_of(mesh, material->texture));
    program_bind_texture(UNIT_EMISSIVE, GL_TEXTURE_2D,
                         texture_of(mesh, material->emissive_texture));
    return true;
}

void model_draw(model *mesh, surface_programs *programs, render_pass *pass, const model_pose *pose,
                model_layer layer)
{
    if (!mesh)
        return;
    size_t count = queue_visible(mesh, pass, pose, layer);
    glBindVertexArray(mesh->layout);
    /* For the attributes that this model lacks. */
    glVertexAttrib3f(SURFACE_NORMAL, 0, 0, 0);
    glVertexAttrib4f(SURFACE_COLOUR, 1, 1, 1, 1);
    glVertexAttrib2f(SURFACE_UV, 0, 0);

    uint32_t material = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const chunk *run = &mesh->chunks[mesh->queue[i].chunk];
        if (run->material != material && !use_material(mesh, programs, run->material, pose, layer))
            continue;
        material = run->material;
        size_t offset = run->first_triangle * sizeof(uint32_t[3]);
        glDrawElements(GL_TRIANGLES, (GLsizei)run->triangle_count * 3, GL_UNSIGNED_INT,
                       (void *)offset); /* NOLINT(performance-no-int-to-ptr) */
        pass->counts.triangles += run->triangle_count;
        pass->counts.draw_calls++;
    }
    glDisable(GL_CULL_FACE);
}
