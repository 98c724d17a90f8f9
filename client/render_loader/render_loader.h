/* Does the renderer's slow work for the window without holding up a frame: textures are decoded on
 * another thread, and the light is baked a slice at a time. */
#pragma once

#include "client/render/renderer.h"

typedef struct render_loader render_loader;

render_loader *render_loader_create(void);
void render_loader_destroy(render_loader *loader); /* accepts NULL */

/* Call it before renderer_draw. True until the picture can be drawn in full. A texture that does
 * not decode is logged, and drawn as plain. */
bool render_loader_update(render_loader *loader, renderer *painter, const room_picture *picture);
/* The same, but it returns only when all is done. */
void render_loader_finish(render_loader *loader, renderer *painter, const room_picture *picture);
