/* A level, the table or a host's die, on the graphics processor. */
#pragma once

#include "client/render/gpu/pass.h"
#include "client/render/world/surface_programs.h"
#include "client/render/world/textures.h"

typedef struct model model;

typedef struct {
    v3 origin; /* relative to the pass's eye */
    quat rotation;
    float scale;
    bool glazed; /* lit as the table is, not by its surroundings */
} model_pose;

typedef enum { LAYER_SOLID, LAYER_TRANSLUCENT, LAYER_SHADOW } model_layer;

/* Keeps nothing of `source`. */
model *model_create(const level *source, const render_settings *settings);
void model_destroy(model *mesh); /* accepts NULL */
texture_set *model_textures(model *mesh);

/* The caller sets blending and depth writes to suit the layer. Accepts NULL. */
void model_draw(model *mesh, surface_programs *programs, render_pass *pass, const model_pose *pose,
                model_layer layer);
