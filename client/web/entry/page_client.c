#include "client/web/entry/page_client.h"

#include "client/web/entry/browser_storage.h"
#include "client/web/entry/browser_transport.h"
#include "client/web/entry/page_text.h"
#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { SOUND_BLOCK_FRAMES = 2048, SOUND_FRAMES_MAX = 128 * SOUND_BLOCK_FRAMES };

static const shell_entry menu[] = {{TEXT_SETTINGS, 1}, {TEXT_COUNT}};

struct page_client {
    session *session; /* one of these two, unless a recording would not open */
    playback *playback;
    bool spectating;
    error_info error;
    controller *controller;
    camera_settings camera;
    synth synth;
    float sounds[2 * SOUND_FRAMES_MAX];
};

static uint64_t nanoseconds(double ms)
{
    return (uint64_t)(ms * 1e6);
}

static const char *text_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static bool flag_in(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(cJSON_GetObjectItem(object, key));
}

static float number_in(const cJSON *object, const char *key)
{
    const cJSON *number = cJSON_GetObjectItem(object, key);
    return cJSON_IsNumber(number) ? (float)number->valuedouble : 0;
}

static byte_buffer adopt_bytes(uint8_t *bytes, size_t size)
{
    bytes[size] = 0;
    return (byte_buffer){bytes, size, size + 1};
}

static void start_controller(page_client *client, const cJSON *options)
{
    client->spectating = flag_in(options, "spectating");
    synth_init(&client->synth);
    client->camera = camera_settings_default();
    client->controller = controller_create(&(controller_config){
        .session = client->session,
        .playback = client->playback,
        .camera = &client->camera,
        .style = CAMERA_THIRD,
        .abilities = SHELL_CAN_PRINT | SHELL_CAN_CHOOSE_FILE |
                     (flag_in(options, "canRecord") ? SHELL_CAN_RECORD_CLIP : 0),
        .spectating = client->spectating,
        .projector = flag_in(options, "projector"),
        .table = (uint32_t)clamp_f(number_in(options, "table"), 0, TABLES_MAX),
        .link = text_in(options, "link"),
        .console_link = text_in(options, "consoleLink"),
        .memory = text_in(options, "memory"),
        .menu = menu,
    });
}

page_client *client_join(const char *options_text, double now_ms)
{
    page_client *client = memory_zeroed(1, sizeof *client);
    cJSON *options = cJSON_Parse(options_text);
    /* A spectator has a passing key, so that a projector never displaces its organiser. */
    key_pair passing = key_pair_generate();
    bool spectating = flag_in(options, "spectating");
    session_config config = {
        .address = text_in(options, "link"),
        .role = spectating ? ROLE_SPECTATOR : ROLE_PLAYER,
        .name = text_in(options, "name"),
        .password = text_in(options, "password"),
        .admin_token = text_in(options, "adminToken"),
        .play_before_level = true,
        .outlasts_closing = true,
        .level_bytes_max = (uint32_t)number_in(options, "levelBytesMax"),
        .identity = spectating ? &passing : NULL,
        .transport = browser_transport_create(),
        .storage = browser_storage(),
        .takes_over = true,
    };
    client->session = session_create(&config, nanoseconds(now_ms));
    start_controller(client, options);
    cJSON_Delete(options);
    return client;
}

page_client *client_open_recording(const char *options_text, uint8_t *bytes, size_t size)
{
    page_client *client = memory_zeroed(1, sizeof *client);
    cJSON *options = cJSON_Parse(options_text);
    byte_buffer file = adopt_bytes(bytes, size);
    client->playback =
        playback_open(memory_source_create(text_in(options, "name"), &file), &client->error);
    if (client->playback)
        start_controller(client, options);
    cJSON_Delete(options);
    return client;
}

void client_destroy(page_client *client)
{
    controller_destroy(client->controller);
    session_destroy(client->session);
    playback_close(client->playback);
    free(client);
}

void client_configure(page_client *client, const char *text)
{
    cJSON *preferences = cJSON_Parse(text);
    controller_set_language(client->controller,
                            flag_in(preferences, "chinese") ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH);
    client->camera.sensitivity_x = number_in(preferences, "sensitivity");
    client->camera.sensitivity_y = client->camera.sensitivity_x;
    client->camera.invert_y = flag_in(preferences, "invertY");
    client->camera.bowl_close_up = flag_in(preferences, "closeUp");
    camera_settings_repair(&client->camera);
    cJSON_Delete(preferences);
}

void client_apply(page_client *client, const char *action, const char *value)
{
    controller_apply(client->controller, action_parse(action, value));
}

void client_steer(page_client *client, float right, float forward, float up, float look_x,
                  float look_y, float zoom, bool run, bool jump, float elapsed_s)
{
    steering held = {right, forward, up, look_x, look_y, zoom, run, jump};
    controller_steer(client->controller, held, elapsed_s);
}

void client_look(page_client *client, float dx, float dy)
{
    controller_look(client->controller, dx, dy);
}

void client_zoom(page_client *client, float notches)
{
    controller_zoom(client->controller, notches);
}

void client_toast(page_client *client, const char *text)
{
    controller_toast(client->controller, text);
}

void client_upload(page_client *client, const char *name, uint8_t *bytes, size_t size)
{
    byte_buffer file = adopt_bytes(bytes, size);
    controller_upload(client->controller, name, &file);
}

void client_wake(page_client *client, double now_ms)
{
    if (client->session)
        session_wake(client->session, nanoseconds(now_ms));
}

void client_update(page_client *client, double now_ms, double elapsed_s, float aspect)
{
    controller_update(client->controller, nanoseconds(now_ms), elapsed_s, aspect);
}

uint32_t client_render_sounds(page_client *client)
{
    client->synth.volume = 1;
    controller_play_sounds(client->controller, &client->synth);
    size_t frames = 0;
    for (; frames < SOUND_FRAMES_MAX && !synth_is_silent(&client->synth);
         frames += SOUND_BLOCK_FRAMES)
        synth_render(&client->synth, client->sounds + 2 * frames, SOUND_BLOCK_FRAMES);
    return (uint32_t)frames;
}

const float *client_sounds(const page_client *client)
{
    return client->sounds;
}

char *client_next_request(page_client *client)
{
    static const char *const kinds[] = {
        [SHELL_COPY] = "copy",
        [SHELL_SAVE_FILE] = "saveFile",
        [SHELL_REMEMBER] = "remember",
        [SHELL_PRINT] = "print",
        [SHELL_SCREENSHOT] = "screenshot",
        [SHELL_SAVE_POSTER] = "savePoster",
        [SHELL_START_CLIP] = "startClip",
        [SHELL_END_CLIP] = "endClip",
        [SHELL_CHOOSE_LEVEL] = "chooseLevel",
        [SHELL_LEAVE] = "leave",
        [SHELL_ENTRY] = "entry",
    };
    shell_request request;
    if (!controller_next_request(client->controller, &request))
        return NULL;
    assert(kinds[request.kind]); /* the rest are for a shell that hosts */
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", kinds[request.kind]);
    cJSON_AddStringToObject(json, "text", request.text ? request.text : "");
    cJSON_AddNumberToObject(json, "bytes", (double)(uintptr_t)request.bytes);
    cJSON_AddNumberToObject(json, "size", (double)request.size);
    return text_of_json(json);
}

static void add_failure(cJSON *state, phrase reason, const char *detail)
{
    cJSON *failure = cJSON_AddObjectToObject(state, "failure");
    cJSON_AddStringToObject(failure, "phrase", text_phrase_name(reason));
    cJSON_AddStringToObject(failure, "detail", detail);
}

static void add_openers(cJSON *opens)
{
#define PANEL(id, name, needs) \
    cJSON_AddStringToObject(opens, #name, action_name((ui_action){DO_OPEN, PANEL_##id}).text);
#include "client/present/panel_table.h"
#undef PANEL
}

char *client_state(page_client *client)
{
    cJSON *state = cJSON_CreateObject();
    const session_status *status = client->session ? session_get_status(client->session) : NULL;
    /* The session keeps dialling a closed room, and the last standings stay on view meanwhile. */
    bool closed = status && status->failure == FAILURE_CLOSED;
    if (!client->controller) {
        add_failure(state, TEXT_FAILURE_RECORDING, client->error.message);
    } else if (status && status->state == SESSION_FAILED && !closed) {
        add_failure(state, controller_failure_phrase(status->failure), "");
    } else {
        const room_picture *picture = client_scene(client).picture;
        cJSON_AddStringToObject(state, "role",
                                !status              ? "replay"
                                : client->spectating ? "spectator"
                                                     : "player");
        add_openers(cJSON_AddObjectToObject(state, "opens"));
        cJSON_AddBoolToObject(state, "closed", closed);
        cJSON_AddBoolToObject(state, "inRoom", picture != NULL);
        cJSON_AddBoolToObject(state, "hasLevel", picture && picture->level);
        cJSON_AddBoolToObject(state, "seated", picture && picture->own_table != TABLE_NONE);
        cJSON_AddItemToObject(state, "hud", hud_json(controller_hud(client->controller)));
    }
    return text_of_json(state);
}

char *client_panel(page_client *client)
{
    const panel *open = controller_panel(client->controller);
    return open ? text_of_json(panel_json(open)) : NULL;
}

char *client_tags(page_client *client)
{
    return text_of_json(hud_tags_json(controller_tags(client->controller)));
}

room_scene client_scene(const page_client *client)
{
    return controller_scene(client->controller);
}
