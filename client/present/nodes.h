/* What a panel is built with. Each function adds a node at the end of `parent`, copies its text,
 * and returns the node for any further touch:
 *   add_button(s, row, SAY(COPY), ACT(COPY_LINK, 0))->tone = TONE_STRONG;
 * For a shell's own panels, a screen needs only its `memory`, its language and any drafts. */
#pragma once

#include "client/present/picture_query.h"
#include "client/present/wording.h"

#define PANEL(id, name, needs) void name##_panel(const screen *s, panel *out);
#include "client/present/panel_table.h"
#undef PANEL

#define ACT(kind, index) ((ui_action){DO_##kind, (int32_t)(index)})
#define OPEN(id) ACT(OPEN, PANEL_##id)

panel_node *add_node(const screen *s, panel_node *parent, node_kind kind, const char *text);
panel_node *add_text(const screen *s, panel_node *parent, const char *text, node_tone tone);
panel_node *add_code(const screen *s, panel_node *parent, const char *code);
panel_node *add_qr(const screen *s, panel_node *parent, const char *label, const char *link);
panel_node *add_meter(const screen *s, panel_node *parent, const char *label, float done);
panel_node *add_player(const screen *s, panel_node *parent, const player_identity *player);
/* Laid out as people do. Zeros, for no throw, leave an empty cell. */
panel_node *add_dice(const screen *s, panel_node *parent, const uint8_t faces[DICE_COUNT]);

panel_node *add_button(const screen *s, panel_node *parent, const char *label, ui_action action);
/* Adds nothing if that panel cannot be opened. */
void add_opener(const screen *s, panel_node *parent, const char *label, panel_kind kind);
panel_node *add_toggle(const screen *s, panel_node *parent, const char *label, ui_action action,
                       bool on);
/* Its options are texts. */
panel_node *add_choice(const screen *s, panel_node *parent, const char *label, ui_action action,
                       uint32_t chosen);
panel_node *add_field(const screen *s, panel_node *parent, const char *label, draft_field field,
                      uint32_t bytes_max);

/* `headings` ends with NULL. */
panel_node *add_table(const screen *s, panel_node *parent, const char *const *headings);
panel_node *add_table_row(const screen *s, panel_node *table, ui_action action);

typedef struct {
    phrase label;
    panel_kind kind;
} panel_tab;

void add_tabs(const screen *s, panel_node *parent, const panel_tab *tabs, size_t count);
/* In a room of several tables, a choice of one or all. Its answer is s->at.pick. */
void add_table_filter(const screen *s, panel_node *parent);
bool passes_table_filter(const screen *s, uint8_t table);
/* For a viewer who has guests, a choice among them all. s->at.pick is for picture_own_slot. */
void add_own_choice(const screen *s, panel_node *parent);

/* The items of a long list that are on the open page. */
typedef struct {
    uint32_t first, end;
} page_span;

page_span add_pages(const screen *s, panel_node *parent, uint32_t count, uint32_t per_page);
