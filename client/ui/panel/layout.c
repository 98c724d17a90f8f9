#include "client/ui/panel/layout.h"

#include "client/ui/parts.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS_MAX = 16, SPACING = 10, LINE = 24, CARD_HEADING = 28, SHORT_CODE_BYTES = 20 };
enum { QR_SIZE = 250, DICE_HEIGHT = 36, CELL_DICE_HEIGHT = 24, CELL_CONTROL_HEIGHT = 32 };
enum { FIELD_WIDTH = 120, CHOICE_WIDTH = 170, GRID_WIDTH_MIN = 72, GRID_WIDTH_MAX = 250 };

/* A run of siblings, and what they are to their parent. */
typedef struct {
    panel_layout *layout;
    canvas *canvas;
    box_role role;
    alignment align;
} placer;

typedef struct {
    int count;
    float natural[COLUMNS_MAX], weight[COLUMNS_MAX], width[COLUMNS_MAX];
} column_set;

rgba tone_colour(node_tone tone)
{
    static const rgba colours[TONE_COUNT] = {COLOUR_TEXT, COLOUR_MUTED, COLOUR_GOLD, COLOUR_JADE,
                                             COLOUR_ALERT};
    return colours[tone];
}

static bool is_cell(box_role role)
{
    return role == BOX_CELL || role == BOX_HEADING_CELL;
}

text_style box_text_style(const panel_box *box)
{
    const panel_node *node = box->node;
    switch (node->kind) {
    case NODE_HEADING:
        return (text_style){is_cell(box->role) ? 16 : 19, COLOUR_GOLD, box->align, true};
    case NODE_BUTTON:
        return (text_style){is_cell(box->role) ? 14 : 16,
                            node->tone == TONE_ALERT ? COLOUR_ALERT : COLOUR_TEXT, ALIGN_CENTRE};
    case NODE_CODE:
        return strlen(node->text) <= SHORT_CODE_BYTES && !is_cell(box->role)
                   ? (text_style){22, COLOUR_GOLD, ALIGN_CENTRE}
                   : (text_style){14, COLOUR_TEXT, box->align};
    default:
        if (box->role == BOX_HEADING_CELL)
            return STYLE_HEADING;
        return (text_style){node->tone == TONE_QUIET ? 14
                            : is_cell(box->role)     ? 15
                                                     : 16,
                            tone_colour(node->tone), box->align};
    }
}

rect box_text_place(const panel_box *box)
{
    rect inside = box->place;
    if (box->node->kind == NODE_CODE && !is_cell(box->role))
        return rect_inset(inside, 12, 8);
    if (box->node->kind == NODE_BUTTON)
        inside = rect_inset(inside, 10, 4);
    if (box->node->kind == NODE_BUTTON && box->node->colour)
        rect_cut_left(&inside, 18, 4);
    if (box->node->kind == NODE_TOGGLE) {
        inside = rect_inset(inside, 4, 4);
        rect_cut_left(&inside, SWITCH_WIDTH, 10);
    }
    return inside;
}

float box_error_height(canvas *c, const panel_box *box)
{
    return paragraph_height(c, box->node->error, box->place.w, STYLE_NOTE);
}

static bool is_shown(const placer *p, const panel_node *node)
{
    bool control = node->kind >= NODE_BUTTON || node->kind == NODE_TABS;
    return !p->layout->display_only || !(control || node->screen_only);
}

static float natural_width(const placer *p, const panel_node *node);

static float children_width(const placer *p, const panel_node *node, bool side_by_side)
{
    float width = 0;
    for (const panel_node *child = node->first; child; child = child->next) {
        float own = natural_width(p, child);
        width = side_by_side ? width + own + (width > 0 ? SPACING : 0) : max_f(width, own);
    }
    return width;
}

/* What it would take if nothing had to wrap. */
static float natural_width(const placer *p, const panel_node *node)
{
    panel_box box = {node, .role = p->role};
    float text = label_width(p->canvas, node->text, box_text_style(&box)) + 1;
    if (!is_shown(p, node))
        return 0;
    switch (node->kind) {
    case NODE_COLUMN:
    case NODE_GRID:
    case NODE_TABLE:
        return children_width(p, node, false);
    case NODE_CARD:
        return max_f(text, children_width(p, node, false)) + 2 * CARD_INSET;
    case NODE_ROW:
    case NODE_TABS:
    case NODE_TABLE_ROW:
        return children_width(p, node, true);
    case NODE_PLAYER:
        return player_width(p->canvas, node->text, node->selected, box_text_style(&box));
    case NODE_DICE:
        return DICE_ASPECT * (is_cell(p->role) ? CELL_DICE_HEIGHT : DICE_HEIGHT);
    case NODE_QR:
        return QR_SIZE;
    case NODE_METER:
    case NODE_FIELD:
        return max_f(text, FIELD_WIDTH);
    case NODE_CHOICE:
        return max_f(max_f(text, CHOICE_WIDTH), children_width(p, node, false) + 2 * ROW);
    default:
        return text - box_text_place(&box).w;
    }
}

static void note_columns(const placer *p, const panel_node *row, column_set *columns)
{
    int i = 0;
    for (const panel_node *child = row->first; child && i < COLUMNS_MAX; child = child->next) {
        if (!is_shown(p, child) && row->kind != NODE_TABLE_ROW)
            continue;
        columns->natural[i] = max_f(columns->natural[i], natural_width(p, child));
        if (child->weight > 0 || columns->weight[i] == 0)
            columns->weight[i] = child->weight > 0 ? child->weight : 1;
        i++;
    }
    columns->count = MAX(columns->count, i);
}

/* The most that a column may take, so that all fit: only the widest are made to wrap. */
static float width_cap(const column_set *columns, float width)
{
    float cap = width / MAX(columns->count, 1);
    for (int round = 0; round < columns->count; round++) {
        float taken = 0;
        int wider = 0;
        for (int i = 0; i < columns->count; i++) {
            wider += columns->natural[i] > cap;
            taken += columns->natural[i] > cap ? 0 : columns->natural[i];
        }
        cap = wider > 0 ? (width - taken) / wider : cap;
    }
    return cap;
}

/* Each gets what it needs, and what is over brings them toward their weights. */
static void share_width(column_set *columns, float width)
{
    width -= SPACING * (columns->count - 1);
    float cap = width_cap(columns, width), weights = 0, spare = width, shortfall = 0;
    float short_by[COLUMNS_MAX];
    for (int i = 0; i < columns->count; i++)
        weights += columns->weight[i];
    for (int i = 0; i < columns->count; i++) {
        columns->width[i] = min_f(columns->natural[i], cap);
        short_by[i] = max_f(width * columns->weight[i] / weights - columns->width[i], 0);
        spare -= columns->width[i];
        shortfall += short_by[i];
    }
    for (int i = 0; i < columns->count && shortfall > 0; i++)
        columns->width[i] += spare * short_by[i] / shortfall;
}

static float place(const placer *p, const panel_node *node, rect at);

static float place_stack(const placer *p, const panel_node *first, const panel_node *end, rect at)
{
    float height = 0;
    for (const panel_node *node = first; node != end; node = node->next) {
        if (!is_shown(p, node))
            continue;
        if (height > 0)
            height += is_cell(p->role) ? 2 : node->kind == NODE_HEADING ? 2 * GAP : SPACING;
        height += place(p, node, (rect){at.x, at.y + height, at.w});
    }
    return height;
}

static bool has_label(const panel_node *node)
{
    return (node->kind == NODE_FIELD || node->kind == NODE_CHOICE) && node->text[0];
}

/* Cards stretch to the line's height. Beside a labelled control, the rest are level with its box.
 */
static void align_in_line(panel_layout *layout, const size_t *starts, int count, float height)
{
    bool labelled = false, stacked = false;
    for (int i = 0; i < count; i++) {
        const panel_box *box = &layout->boxes[starts[i]];
        labelled |= has_label(box->node);
        stacked |=
            box->node->kind == NODE_CARD || (box->node->kind == NODE_COLUMN && !is_cell(box->role));
    }
    for (int i = 0; i < count; i++) {
        panel_box *box = &layout->boxes[starts[i]];
        if (box->node->kind == NODE_CARD ||
            (box->node->kind == NODE_BUTTON && !labelled && !stacked && height < 2 * ROW))
            box->place.h = height;
        float down = (height - box->place.h) / 2;
        if (labelled)
            down = has_label(box->node)
                       ? 0
                       : min_f(LABEL_HEIGHT + max_f(ROW - box->place.h, 0) / 2, 2 * down);
        for (size_t k = starts[i]; k < starts[i + 1] && !stacked; k++)
            layout->boxes[k].place.y += down;
    }
}

/* Places a line's worth from *next on, and moves that past them. */
static float place_line(const placer *p, const panel_node **next, const column_set *columns,
                        rect at, bool keeps_gaps)
{
    size_t starts[COLUMNS_MAX + 1];
    int column = 0, count = 0;
    float height = 0;
    for (; *next && column < columns->count; *next = (*next)->next) {
        at.w = columns->width[column];
        if (is_shown(p, *next)) {
            starts[count++] = p->layout->count;
            height = max_f(height, place(p, *next, at));
        } else if (!keeps_gaps) {
            continue;
        }
        at.x += columns->width[column++] + SPACING;
    }
    starts[count] = p->layout->count;
    align_in_line(p->layout, starts, count, height);
    return height;
}

static float place_lines(const placer *p, const panel_node *next, const column_set *columns,
                         rect at)
{
    float height = 0;
    while (next && columns->count > 0) {
        float top = height > 0 ? height + SPACING : 0;
        float line = place_line(p, &next, columns, (rect){at.x, at.y + top}, false);
        height = line > 0 ? top + line : height;
    }
    return height;
}

static float place_grid(const placer *p, const panel_node *node, rect at)
{
    float least = clamp_f(children_width(p, node, false), GRID_WIDTH_MIN, GRID_WIDTH_MAX);
    int children = 0, fitting = (int)clamp_f((at.w + SPACING) / (least + SPACING), 1, COLUMNS_MAX);
    for (const panel_node *child = node->first; child; child = child->next)
        children += is_shown(p, child);
    /* Six are better as three and three than as five and one. */
    int lines = MAX((children + fitting - 1) / fitting, 1);
    column_set columns = {(children + lines - 1) / lines};
    for (int i = 0; i < columns.count; i++)
        columns.width[i] = rect_column(at, i, columns.count, SPACING).w;
    return place_lines(p, node->first, &columns, at);
}

static float place_row(placer p, const panel_node *node, rect at)
{
    column_set columns = {0};
    p.role = node->kind == NODE_TABS ? BOX_TAB : p.role;
    note_columns(&p, node, &columns);
    float natural = children_width(&p, node, true);
    bool only_buttons = true;
    for (const panel_node *child = node->first; child; child = child->next)
        only_buttons &= child->kind == NODE_BUTTON;
    if (only_buttons && natural > at.w)
        return place_grid(&p, node, at);
    share_width(&columns, at.w);
    return place_lines(&p, node->first, &columns, at);
}

static size_t add_box(const placer *p, const panel_node *node, rect at)
{
    panel_layout *layout = p->layout;
    layout->boxes =
        memory_reserve(layout->boxes, &layout->capacity, layout->count + 1, sizeof *layout->boxes);
    layout->boxes[layout->count] = (panel_box){node, at, p->role, p->align};
    return layout->count++;
}

static float place_table(placer p, const panel_node *table, rect at)
{
    column_set columns = {0};
    p.role = BOX_CELL;
    p.align = ALIGN_LEFT;
    for (const panel_node *row = table->first; row; row = row->next)
        note_columns(&p, row, &columns);
    share_width(&columns, at.w - 2 * CELL_INSET);
    float top = at.y;
    bool odd = false;
    for (const panel_node *row = table->first; row; row = row->next, odd = !odd) {
        if (!is_shown(&p, row))
            continue;
        p.role = row == table->first && row->selected ? BOX_HEADING_CELL : BOX_CELL;
        size_t own = add_box(&p, row, at);
        const panel_node *cell = row->first;
        float height =
            place_line(&p, &cell, &columns, (rect){at.x + CELL_INSET, at.y + 5}, true) + 10;
        p.layout->boxes[own].place.h = height;
        p.layout->boxes[own].role = odd ? BOX_ODD_ROW : p.role;
        at.y += height;
    }
    return at.y - top;
}

static float leaf_height(const placer *p, const panel_box *box)
{
    const panel_node *node = box->node;
    rect inside = box_text_place(box);
    float text = paragraph_height(p->canvas, node->text, inside.w, box_text_style(box));
    float control = is_cell(box->role) ? CELL_CONTROL_HEIGHT : ROW;
    switch (node->kind) {
    case NODE_PLAYER:
        return LINE;
    case NODE_DICE:
        return is_cell(box->role) ? CELL_DICE_HEIGHT : DICE_HEIGHT;
    case NODE_METER:
        return text + MARGIN;
    case NODE_QR:
        return min_f(box->place.w, p->layout->qr_size > 0 ? p->layout->qr_size : QR_SIZE);
    case NODE_FIELD:
    case NODE_CHOICE:
        return (has_label(node) ? LABEL_HEIGHT : 0) + control + box_error_height(p->canvas, box);
    case NODE_BUTTON:
    case NODE_TOGGLE:
        return max_f(text - inside.h, control);
    default:
        return text - inside.h;
    }
}

/* `at` has no height yet. Returns the one that it takes. */
static float place(const placer *p, const panel_node *node, rect at)
{
    size_t own = add_box(p, node, at);
    float height, heading = node->text[0] ? CARD_HEADING : 0;
    if (node->kind == NODE_COLUMN)
        height = place_stack(p, node->first, NULL, at);
    else if (node->kind == NODE_CARD)
        height =
            heading + 2 * SPACING +
            place_stack(p, node->first, NULL,
                        (rect){at.x + CARD_INSET, at.y + SPACING + heading, at.w - 2 * CARD_INSET});
    else if (node->kind == NODE_ROW || node->kind == NODE_TABS || node->kind == NODE_TABLE_ROW)
        height = place_row(*p, node, at);
    else if (node->kind == NODE_GRID)
        height = place_grid(p, node, at);
    else if (node->kind == NODE_TABLE)
        height = place_table(*p, node, at);
    else
        height = leaf_height(p, &p->layout->boxes[own]);
    p->layout->boxes[own].place.h = height;
    return height;
}

float panel_layout_fill(panel_layout *layout, canvas *c, const panel_node *first,
                        const panel_node *end, float width)
{
    layout->count = 0;
    return place_stack(&(placer){layout, c, BOX_PLAIN, layout->align}, first, end,
                       (rect){.w = width});
}

void panel_layout_free(panel_layout *layout)
{
    free(layout->boxes);
    layout->boxes = NULL;
    layout->count = layout->capacity = 0;
}
