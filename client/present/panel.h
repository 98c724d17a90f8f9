/* A screen as a tree of plain data. Each is written once, in panels/; the window draws the tree
 * with its widgets, and the page with HTML. Text in it is ready to show, and is never markup. */
#pragma once

#include "client/present/action.h"
#include "client/present/arena.h"
#include "common/model/game_state.h"

#include <cjson/cJSON.h>

/* One is open at a time. */
typedef enum {
    PANEL_NONE,
#define PANEL(id, name, needs) PANEL_##id,
#include "client/present/panel_table.h"
#undef PANEL
    PANEL_COUNT,
} panel_kind;

typedef enum {
    NODE_COLUMN,    /* children, one under another */
    NODE_ROW,       /* children side by side; a narrow screen may wrap them */
    NODE_GRID,      /* children of equal width, as many to a line as fit */
    NODE_CARD,      /* a framed column, with `text` as its heading */
    NODE_TABS,      /* buttons, of which one is selected */
    NODE_TABLE,     /* NODE_TABLE_ROWs, the first of them headings if it is `selected` */
    NODE_TABLE_ROW, /* a child for each cell. With an action, the whole row can be pressed */
    NODE_HEADING,
    NODE_TEXT,
    NODE_CODE,   /* a link or a number to copy or read aloud, in `text` and in `value` */
    NODE_PLAYER, /* a name, with `colour`; `selected` for a champion */
    NODE_DICE,   /* `faces`, where 0 is any; `text` says them in words */
    NODE_METER,  /* `number` from 0 to 1, or negative when unknown */
    NODE_QR,     /* a QR code of `value`, which the shell encodes; `text` names it */
    NODE_BUTTON, /* may have a `colour` */
    NODE_FIELD,  /* `text` labels `value`. Each edit sends `action`, and Enter sends `submit` */
    NODE_CHOICE, /* `text` labels it, its children are the options, and `number` is the one now */
    NODE_TOGGLE, /* `selected` when on */
    NODE_KIND_COUNT,
} node_kind;

typedef enum {
    TONE_PLAIN,
    TONE_QUIET,
    TONE_STRONG, /* of a button: the main one */
    TONE_GOOD,
    TONE_ALERT, /* of a button: it destroys something */
    TONE_COUNT,
} node_tone;

typedef enum { FIELD_TEXT, FIELD_NUMBER, FIELD_SECRET } field_input;

/* Strings are never NULL. */
typedef struct panel_node {
    node_kind kind;
    node_tone tone;
    const char *text;
    const char *value;
    const char *hint; /* in an empty field; for another control, its name where `text` is not one */
    const char *error; /* what is wrong with a field's value */
    ui_action action, submit;
    bool selected, disabled;
    bool screen_only; /* left out when the panel is printed */
    field_input input;
    uint32_t bytes_max; /* of a field's value, with the NUL */
    uint32_t colour;    /* 0xRRGGBBAA in sRGB, or 0 */
    float number;
    float weight; /* its share of a row's width; 0 counts as 1 */
    uint8_t faces[DICE_COUNT];
    struct panel_node *first, *last, *next;
} panel_node;

typedef enum {
    PLACE_CENTRE, /* a dialog */
    PLACE_WIDE,   /* a dialog that takes all the room that there is */
    PLACE_SIDE,   /* at an edge, leaving the room in sight */
} panel_place;

typedef struct {
    panel_kind kind;
    panel_place place;
    const char *title;
    panel_node *body; /* a NODE_COLUMN. The shell adds the way back, which sends DO_BACK */
} panel;

/* {"id", "title", "place", "children"}. A node has "kind" and, unless they are empty, "tone",
 * "text", "value", "hint", "error", "action", "submit", "selected", "disabled", "screenOnly",
 * "input", "bytesMax", "colour" ("#rrggbb"), "number", "weight", "faces" and "children". Enums are
 * their names in small letters, less the prefix, and actions are their ids. The caller owns it. */
cJSON *panel_json(const panel *shown);
