/* What a control asks for. Screens hand these back, and client/controller applies them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define ACTION(id, name) DO_##id,
#include "client/present/action_table.h"
#undef ACTION
    DO_COUNT,
} ui_action_kind;

typedef struct {
    ui_action_kind kind;
    int32_t index; /* which table, panel, field or the like, as action_table.h says */
    /* What was entered, for the controls that take a value. The text is borrowed. */
    double number; /* a toggle's 0 or 1, a choice's index, a throw's strength, a time */
    const char *text;
} ui_action;

/* The kind and the index as text, such as "seat:2". It is a control's id in the page. */
typedef struct {
    char text[48];
} action_id;

action_id action_name(ui_action action);
/* The reverse, with `value` as both the text and the number. DO_NOTHING for an unknown id. */
ui_action action_parse(const char *id, const char *value);
