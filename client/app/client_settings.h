/* What the player has chosen, and the file that keeps it. It never holds a password or a token. */
#pragma once

#include "client/app/input/bindings.h"
#include "client/camera/camera_settings.h"
#include "common/base/json.h"
#include "common/platform/file.h"
#include "proto/secure/invite.h"

enum { SETTINGS_VERSION = 1, RECENT_ROOMS_MAX = 8, SETTINGS_BYTES_MAX = 1 << 20 };

typedef struct {
    char address[INVITE_TEXT_BYTES];
    char name[NAME_BYTES]; /* the room's; may be empty */
} recent_room;

typedef struct {
    char name[NAME_BYTES];
    uint32_t language; /* 0 follows the locale; otherwise a language, plus 1 */
    float interface_scale;
    bool fullscreen, name_tags;
    float volume;
    bool muted;
    bool controls_seen;
    char host_bind[HOST_NAME_BYTES]; /* for "Host a room"; empty for every interface */
    uint32_t host_port;
    camera_settings camera;
    bindings bindings;
    uint32_t recent_count;
    recent_room recent[RECENT_ROOMS_MAX]; /* newest first */
} client_settings;

/* The general settings are described as the camera's are, with offsets in client_settings. */
typedef camera_setting setting_field;
extern const setting_field general_setting_table[];

client_settings client_settings_default(void);
void client_settings_remember_room(client_settings *settings, const invite *room, const char *name);

/* On failure these two leave the defaults. A file that does not exist is no failure. */
bool client_settings_load(const char *path, client_settings *settings, error_info *error);
bool client_settings_parse(const char *name, const void *bytes, size_t size,
                           client_settings *settings, error_info *error);
cJSON *client_settings_to_json(const client_settings *settings); /* the caller owns it */
bool client_settings_save(const char *path, const client_settings *settings, error_info *error);
