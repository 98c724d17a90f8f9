/* All that stands still in a room: the level, the tables, and the light that falls on them. */
#pragma once

#include "client/render/light/daylight.h"
#include "client/render/light/light_grid.h"
#include "client/render/light/shadow_map.h"
#include "client/render/world/model.h"

typedef struct {
    level_hash hash;
    uint32_t bowl_count;
    bowl_site bowls[TABLES_MAX];
    float die_size_m;

    model *level;
    model *tables[BOWL_KIND_COUNT]; /* of the kinds that are built in and in use */
    light_grid grid;                /* its cells are in the texture */
    GLuint grid_texture;
    light_bake *bake; /* while the next grid is being made */
    daylight light;
    shadow_map shadow;
} scenery;

void scenery_create(scenery *still);
void scenery_destroy(scenery *still);

/* Drops the models, so that the next refresh makes them afresh. */
void scenery_forget(scenery *still);
/* Rebuilds whatever differs from the picture's. */
void scenery_refresh(scenery *still, const room_picture *picture, const render_settings *settings);
/* After a refresh with the same picture. True while there is more to do. */
bool scenery_bake_some_light(scenery *still, const room_picture *picture);
/* Binds the light's textures, and fills in the uniforms that go with them. */
void scenery_use_light(scenery *still, v3 eye, frame_uniforms *uniforms);
void scenery_draw(const scenery *still, surface_programs *programs, render_pass *pass,
                  model_layer layer);
