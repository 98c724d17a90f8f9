/* The renderer, as JavaScript calls it, on the WebGL2 context that is current. */
#pragma once

#include "client/render/renderer.h"
#include "client/web/entry/page_client.h"

typedef struct page_view page_view;

EXPORTED page_view *view_create(void); /* NULL, with a line on the console, on failure */
EXPORTED void view_destroy(page_view *view);
EXPORTED void view_configure(page_view *view, render_quality quality, uint32_t texture_pixels_max);

/* A few milliseconds of work toward the full picture. True while there is more. */
EXPORTED bool view_prepare(page_view *view, const page_client *client);
/* The browser decodes textures, one at a time: a TextureRequest in JSON, or NULL. */
EXPORTED char *view_next_texture(page_view *view, const page_client *client);
/* Takes RGBA pixels from malloc, of the size that was asked for; NULL if the file is damaged. */
EXPORTED void view_give_texture(page_view *view, uint8_t (*pixels)[4]);
/* False when the driver refused a shader. */
EXPORTED bool view_draw(page_view *view, const page_client *client, int width, int height);

/* For the flat view, which needs no renderer: the viewed table's Bowl in JSON, or NULL. */
EXPORTED char *view_bowl(const page_client *client);
