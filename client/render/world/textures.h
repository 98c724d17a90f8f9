/* A level's textures on the graphics processor, shrunk if need be to fit a budget. Each is plain
 * grey until it has been decoded and given. */
#pragma once

#include "client/render/gpu/program.h"
#include "client/render/renderer.h"

typedef struct {
    GLuint *names; /* 0 for one that does not decode */
    uint32_t count, requested;
    uint32_t side_max;
} texture_set;

texture_set textures_create(const level *source, const render_settings *settings);
void textures_destroy(texture_set *textures);

/* `owner` is the level that they were created from. */
bool textures_next_request(texture_set *textures, const loaded_level *owner,
                           texture_request *request);
void textures_give(texture_set *textures, const texture_request *request, const mipmaps *decoded);
