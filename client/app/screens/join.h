/* The first screen: a name, and a room to join or host. */
#pragma once

#include "client/app/screens/screen_data.h"

typedef struct {
    text_field name, address, password;
    ui_scroll scroll;
} join_screen;

void join_screen_init(join_screen *screen, const char *name);
void join_screen_set_address(join_screen *screen, const char *address);
/* Empties the field, so that no later room is told this one's password. */
void join_screen_take_password(join_screen *screen, char out[SECRET_BYTES]);
ui_action join_screen_draw(join_screen *screen, ui_state *ui, const screen_data *data);
