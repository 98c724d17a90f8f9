/* What the controller asks of the program round it: the window, or the page. */
#pragma once

#include "client/present/shell_offer.h"

#include <stddef.h>

typedef enum {
    SHELL_COPY,         /* `text`, to the clipboard */
    SHELL_SAVE_FILE,    /* `bytes`, under the file name `text` */
    SHELL_REMEMBER,     /* keep `text`, for the next controller_config.memory. It holds no secret */
    SHELL_PRINT,        /* the open panel */
    SHELL_SCREENSHOT,   /* the room with no interface, under the file name `text` */
    SHELL_SAVE_POSTER,  /* the open panel as a picture, under the file name `text` */
    SHELL_START_CLIP,   /* record the view, in which a throw now plays again slowly, */
    SHELL_END_CLIP,     /* until this, and save it under the name `text` plus its extension */
    SHELL_CHOOSE_LEVEL, /* let the user pick a model */
    SHELL_OPEN_PORT,    /* ask the router to forward the ports if `number` is 1, and stop if 0 */
    SHELL_LEAVE,
    SHELL_ENTRY, /* the menu entry with that `number` was chosen */
} shell_request_kind;

typedef struct {
    shell_request_kind kind;
    int32_t number;
    const char *text;
    const uint8_t *bytes;
    size_t size;
} shell_request;
