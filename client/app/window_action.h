/* What the window's own screens, keys and menu entries ask for: the indexes of DO_SHELL. */
#pragma once

#include "client/present/action.h"

typedef enum {
    WINDOW_JOIN, /* text: the address */
    WINDOW_HOST,
    WINDOW_HOST_NEW,
    WINDOW_HOST_LAST,
    WINDOW_SEARCH,
    WINDOW_RETRY,
    WINDOW_LEAVE, /* a connection that is being made, or has failed */
    WINDOW_QUIT,
    WINDOW_SETTINGS,
    WINDOW_CHANGE_SETTINGS, /* to those that the settings screen has edited */
    WINDOW_PICK_RECORDING,
    WINDOW_OPEN_FOLDER, /* text: a name in the picker's folder; the next too */
    WINDOW_OPEN_FILE,
    WINDOW_SHOW_SAVED,
    WINDOW_HELP,
    WINDOW_NETWORK,
    WINDOW_COLLISION,
    WINDOW_MUTE,
    WINDOW_FULLSCREEN,
} window_action;

static inline ui_action ask_window(window_action what)
{
    return (ui_action){DO_SHELL, what};
}
