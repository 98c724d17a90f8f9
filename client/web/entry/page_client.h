/* The page's stay in a room or a recording, as JavaScript calls it. A function that returns `char
 * *` returns JSON, which the caller frees; src/core/types.ts has its shape. Bytes that a function
 * takes come from malloc, with room for one more. */
#pragma once

#include "client/controller/controller.h"
#include "common/base/exported.h"

typedef struct page_client page_client;

/* `options` is a ClientOptions. Never NULL: a failure shows in the state. */
EXPORTED page_client *client_join(const char *options, double now_ms);
EXPORTED page_client *client_open_recording(const char *options, uint8_t *bytes, size_t size);
EXPORTED void client_destroy(page_client *client);
EXPORTED void client_configure(page_client *client, const char *preferences);

EXPORTED void client_apply(page_client *client, const char *action, const char *value);
EXPORTED void client_steer(page_client *client, float right, float forward, float up, float look_x,
                           float look_y, float zoom, bool run, bool jump, float elapsed_s);
EXPORTED void client_look(page_client *client, float dx, float dy);
EXPORTED void client_zoom(page_client *client, float notches);
EXPORTED void client_toast(page_client *client, const char *text);
EXPORTED void client_upload(page_client *client, const char *name, uint8_t *bytes, size_t size);
EXPORTED void client_wake(page_client *client, double now_ms);

EXPORTED void client_update(page_client *client, double now_ms, double elapsed_s, float aspect);
/* The sounds of the last update, whole, as pairs of samples at SYNTH_RATE_HZ. The first renders
 * them and returns how many pairs there are. */
EXPORTED uint32_t client_render_sounds(page_client *client);
EXPORTED const float *client_sounds(const page_client *client);
EXPORTED char *client_next_request(page_client *client); /* or NULL */
EXPORTED char *client_state(page_client *client);
EXPORTED char *client_panel(page_client *client); /* NULL when none is open */
EXPORTED char *client_tags(page_client *client);

room_scene client_scene(const page_client *client);
