/* People in a room_rig who use only what their screens show: they read, press and type. */
#pragma once

#include "client/controller/controller.h"
#include "tests/support/room_rig.h"

enum { USERS_MAX = 8 };

typedef struct screen_rig screen_rig;

typedef struct {
    screen_rig *rig;
    rig_client *client;
    controller *controller;
    bool plays; /* throws whenever a prompt says to */

    /* What the shell was asked. */
    uint32_t asked[SHELL_ENTRY + 1];
    byte_buffer texts[SHELL_ENTRY + 1]; /* the last of each kind */
    byte_buffer file;
    byte_buffer words; /* for user_words */
} user;

struct screen_rig {
    room_rig *room;
    camera_settings camera;
    user users[USERS_MAX];
    uint32_t user_count;
};

screen_rig *screen_rig_create(room_rig_config config);
void screen_rig_destroy(screen_rig *rig);
/* The guests' link to the rig's room. */
const char *screen_rig_link(const screen_rig *rig);
/* The rig supplies the controller's session and camera. It waits until the room is on view. */
user *screen_rig_join(screen_rig *rig, session_config joining, controller_config config);
user *screen_rig_seat(screen_rig *rig, const char *name, const char *admin_token, uint32_t table);
void screen_rig_tick(screen_rig *rig);
void screen_rig_run(screen_rig *rig, float seconds);

#define RUN_UNTIL(rig, seconds, condition)                                  \
    for (uint32_t waited = 0; !(condition); waited++, screen_rig_tick(rig)) \
    check(waited < (seconds)*TICK_HZ, "never: %s", #condition)

/* Every word of the open panel, or with none, of the HUD; then the toasts. A cell or a control ends
 * with "|", and a row with a new line. It also checks that the screen is well formed. */
const char *user_words(user *u);
bool user_sees(user *u, const char *text);
/* The first control of the open panel with that text or hint, or a row that starts with it. */
const panel_node *user_find(user *u, const char *label);
/* Each fails the test if there is no such control or prompt. The first turns a toggle over, and
 * lets the room answer. */
void user_press(user *u, const char *label);
void user_type(user *u, const char *label, const char *text);
void user_open(user *u, panel_kind kind);
const room_picture *user_picture(const user *u);

#define assert_sees(u, text) check(user_sees(u, text), "no \"%s\" in:\n%s", text, user_words(u))
#define assert_hidden(u, text) check(!user_sees(u, text), "\"%s\" is in:\n%s", text, user_words(u))
