/* What the controller asks of the program round it: the window, or the page. */
#pragma once

#include "client/present/phrases.h"

#include <stddef.h>

/* A control is offered only if the shell can do what it leads to. */
typedef enum {
    SHELL_CAN_PRINT = 1,
    SHELL_CAN_RECORD_CLIP = 2,
    SHELL_CAN_CHOOSE_FILE = 4, /* otherwise a level has to be dropped */
} shell_ability;

typedef enum {
    SHELL_COPY,         /* `text`, to the clipboard */
    SHELL_SAVE_FILE,    /* `bytes`, under the file name `text` */
    SHELL_REMEMBER,     /* keep `text`, for the next controller_config.memory. It holds no secret */
    SHELL_PRINT,        /* the open panel */
    SHELL_SCREENSHOT,   /* the room with no interface, under the file name `text` */
    SHELL_SAVE_POSTER,  /* the open panel as a picture, under the file name `text` */
    SHELL_START_CLIP,   /* record the view, in which the last throw now plays again slowly, */
    SHELL_END_CLIP,     /* until this, and save it under the name `text` plus its extension */
    SHELL_CHOOSE_LEVEL, /* let the user pick a model */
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

typedef struct {
    phrase label;
    int32_t number;
} shell_entry;
