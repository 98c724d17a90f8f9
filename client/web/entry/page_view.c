#include "client/web/entry/page_view.h"

#include "client/web/entry/page_text.h"
#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

struct page_view {
    renderer *painter;
    texture_request decoding;
};

page_view *view_create(void)
{
    error_info error;
    renderer *painter = renderer_create(&error);
    if (!painter) {
        fprintf(stderr, "%s\n", error.message);
        return NULL;
    }
    return memory_copy(&(page_view){painter}, sizeof(page_view));
}

void view_destroy(page_view *view)
{
    renderer_destroy(view->painter);
    free(view);
}

void view_configure(page_view *view, render_quality quality, uint32_t texture_pixels_max)
{
    renderer_configure(view->painter, (render_settings){quality, texture_pixels_max});
}

bool view_prepare(page_view *view, const page_client *client)
{
    const room_picture *picture = client_scene(client).picture;
    return picture && renderer_prepare(view->painter, picture);
}

char *view_next_texture(page_view *view, const page_client *client)
{
    const room_picture *picture = client_scene(client).picture;
    texture_request *request = &view->decoding;
    if (!picture || !renderer_next_texture(view->painter, picture, request))
        return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "bytes", (double)(uintptr_t)request->file.data);
    cJSON_AddNumberToObject(json, "size", (double)request->file.size);
    cJSON_AddNumberToObject(json, "width", request->width);
    cJSON_AddNumberToObject(json, "height", request->height);
    return text_of_json(json);
}

void view_give_texture(page_view *view, uint8_t (*pixels)[4])
{
    const texture_request *request = &view->decoding;
    mipmaps decoded = {0};
    if (pixels)
        decoded = mipmaps_make((image){request->width, request->height, pixels});
    renderer_give_texture(view->painter, request, &decoded);
    mipmaps_free(&decoded);
}

bool view_draw(page_view *view, const page_client *client, int width, int height)
{
    room_scene scene = client_scene(client);
    render_frame frame = {scene.view, width, height, scene.time_s, scene.followed};
    if (scene.picture)
        renderer_draw(view->painter, scene.picture, &frame);
    else
        renderer_draw_backdrop(view->painter, width, height, scene.time_s);
    const char *problem = renderer_problem(view->painter);
    if (problem)
        fprintf(stderr, "%s\n", problem);
    return !problem;
}

/* Lengths are in radii of the bowl. */
static cJSON *die_json(const die_pose *die, float edge_m, float radius_m)
{
    const v3 axes[] = {{edge_m / 2, 0, 0}, {0, edge_m / 2, 0}, {0, 0, edge_m / 2}};
    cJSON *vectors = cJSON_CreateArray();
    for (int i = -1; i < 3; i++) {
        v3 v = v3_scale(i < 0 ? die->position : quat_rotate(die->rotation, axes[i]), 1 / radius_m);
        cJSON_AddItemToArray(vectors, cJSON_CreateFloatArray((const float[]){v.x, v.y, v.z}, 3));
    }
    return vectors;
}

char *view_bowl(const page_client *client)
{
    const room_picture *picture = client_scene(client).picture;
    if (!picture || picture->layout->bowls[picture->viewed_table].kind == BOWL_NONE)
        return NULL;
    const dice_poses *poses = &picture->poses->table_dice[picture->viewed_table];
    float radius_m = picture->layout->bowls[picture->viewed_table].radius_m;
    cJSON *dice = cJSON_CreateArray();
    for (int i = 0; poses->visible && i < DICE_COUNT; i++)
        cJSON_AddItemToArray(dice, die_json(&poses->dice[i], picture->setup->die_size_m, radius_m));
    return text_of_json(dice);
}
