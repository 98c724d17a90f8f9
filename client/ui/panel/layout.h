/* Gives each node of a panel its place, for a given width. It draws nothing. */
#pragma once

#include "client/present/panel.h"
#include "client/ui/theme.h"

enum { CARD_INSET = 14, LABEL_HEIGHT = 23, CELL_INSET = 8 };

typedef enum {
    BOX_PLAIN,
    BOX_TAB,
    BOX_CELL,
    BOX_HEADING_CELL,
    BOX_ODD_ROW,
} box_role;

typedef struct {
    const panel_node *node;
    rect place; /* from the content's top left */
    box_role role;
    alignment align;
} panel_box;

/* Zero is empty. Parents come before their children. */
typedef struct {
    bool display_only; /* it leaves out controls, and what is screen_only */
    alignment align;
    float qr_size; /* at most; 0 selects a size that suits a dialog */
    panel_box *boxes;
    size_t count, capacity;
} panel_layout;

/* Replaces the boxes with those of the nodes from `first` up to `end`, one under another, and
 * returns their height. */
float panel_layout_fill(panel_layout *layout, canvas *c, const panel_node *first,
                        const panel_node *end, float width);
void panel_layout_free(panel_layout *layout);

/* What layout and drawing must agree on. */
text_style box_text_style(const panel_box *box);
rect box_text_place(const panel_box *box);
float box_error_height(canvas *c, const panel_box *box);
rgba tone_colour(node_tone tone);
