#include "client/present/nodes.h"

#include "common/base/memory.h"

#include <assert.h>

panel_node *add_node(const screen *s, panel_node *parent, node_kind kind, const char *text)
{
    panel_node *node = arena_zeroed(s->memory, 1, sizeof *node);
    node->kind = kind;
    node->text = text[0] ? arena_text(s->memory, text) : "";
    node->value = node->hint = node->error = "";
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

panel_node *add_text(const screen *s, panel_node *parent, const char *text, node_tone tone)
{
    panel_node *node = add_node(s, parent, NODE_TEXT, text);
    node->tone = tone;
    return node;
}

panel_node *add_code(const screen *s, panel_node *parent, const char *code)
{
    panel_node *node = add_node(s, parent, NODE_CODE, code);
    node->value = node->text;
    return node;
}

panel_node *add_qr(const screen *s, panel_node *parent, const char *label, const char *link)
{
    assert(!strstr(link, "&admin="));
    panel_node *node = add_node(s, parent, NODE_QR, label);
    node->value = arena_text(s->memory, link);
    return node;
}

panel_node *add_meter(const screen *s, panel_node *parent, const char *label, float done)
{
    panel_node *node = add_node(s, parent, NODE_METER, "");
    node->hint = arena_text(s->memory, label);
    node->number = done;
    return node;
}

panel_node *add_player(const screen *s, panel_node *parent, const player_identity *player)
{
    panel_node *node = add_node(s, parent, NODE_PLAYER, player->name);
    node->colour = picture_colour_of(s->picture, &player->key);
    return node;
}

panel_node *add_dice(const screen *s, panel_node *parent, const uint8_t faces[DICE_COUNT])
{
    if (faces[0] == 0)
        return add_text(s, parent, "", TONE_PLAIN);
    panel_node *node = add_node(s, parent, NODE_DICE, "");
    lay_out_dice(faces, node->faces);
    node->text = dice_words(s, node->faces);
    return node;
}

panel_node *add_button(const screen *s, panel_node *parent, const char *label, ui_action action)
{
    panel_node *node = add_node(s, parent, NODE_BUTTON, label);
    node->action = action;
    node->screen_only = true;
    return node;
}

void add_opener(const screen *s, panel_node *parent, const char *label, panel_kind kind)
{
    if (panel_can_open(s, kind))
        add_button(s, parent, label, ACT(OPEN, kind));
}

panel_node *add_toggle(const screen *s, panel_node *parent, const char *label, ui_action action,
                       bool on)
{
    panel_node *node = add_node(s, parent, NODE_TOGGLE, label);
    node->action = action;
    node->selected = on;
    return node;
}

panel_node *add_choice(const screen *s, panel_node *parent, const char *label, ui_action action,
                       uint32_t chosen)
{
    panel_node *node = add_node(s, parent, NODE_CHOICE, label);
    node->action = action;
    node->number = (float)chosen;
    node->screen_only = true;
    return node;
}

panel_node *add_field(const screen *s, panel_node *parent, const char *label, draft_field field,
                      uint32_t bytes_max)
{
    panel_node *node = add_node(s, parent, NODE_FIELD, label);
    node->action = ACT(EDIT, field);
    node->value = arena_text(s->memory, s->drafts->text[field]);
    node->bytes_max = bytes_max;
    node->screen_only = true;
    return node;
}

panel_node *add_table(const screen *s, panel_node *parent, const char *const *headings)
{
    panel_node *table = add_node(s, parent, NODE_TABLE, "");
    panel_node *row = add_table_row(s, table, ACT(NOTHING, 0));
    table->selected = true;
    for (; *headings; headings++)
        add_text(s, row, *headings, TONE_QUIET);
    return table;
}

panel_node *add_table_row(const screen *s, panel_node *table, ui_action action)
{
    panel_node *row = add_node(s, table, NODE_TABLE_ROW, "");
    row->action = action;
    return row;
}

void add_tabs(const screen *s, panel_node *parent, const panel_tab *tabs, size_t count)
{
    panel_node *row = add_node(s, parent, NODE_TABS, "");
    row->screen_only = true;
    for (size_t i = 0; i < count; i++) {
        const panel_tab *tab = &tabs[i];
        if (panel_can_open(s, tab->kind))
            add_button(s, row, say(s, tab->label), ACT(TAB, tab->kind))->selected =
                tab->kind == s->at.kind;
    }
}

static uint32_t filtered_table(const screen *s)
{
    return (uint32_t)s->at.pick <= s->picture->layout->count ? (uint32_t)s->at.pick : 0;
}

void add_table_filter(const screen *s, panel_node *parent)
{
    uint32_t count = s->picture->layout->count;
    if (count == 1)
        return;
    panel_node *choice = add_choice(s, parent, SAY(WHICH_TABLE), ACT(PICK, 0), filtered_table(s));
    add_text(s, choice, SAY(ALL_TABLES), TONE_PLAIN);
    for (uint32_t table = 0; table < count; table++)
        add_text(s, choice, table_name(s, table), TONE_PLAIN);
}

bool passes_table_filter(const screen *s, uint8_t table)
{
    return filtered_table(s) == 0 || filtered_table(s) == table + 1u;
}

void add_own_choice(const screen *s, panel_node *parent)
{
    const room_picture *picture = s->picture;
    if (picture_own_slot(picture, 1) == picture->self)
        return;
    panel_node *choice = add_choice(s, parent, SAY(FOR_WHOM), ACT(PICK, 0), 0);
    for (uint32_t i = 0; i == 0 || picture_own_slot(picture, i) != picture->self; i++) {
        add_text(s, choice, picture->roster[picture_own_slot(picture, i)].player.name, TONE_PLAIN);
        if (i == (uint32_t)s->at.pick)
            choice->number = (float)i;
    }
}

page_span add_pages(const screen *s, panel_node *parent, uint32_t count, uint32_t per_page)
{
    if (count <= per_page)
        return (page_span){0, count};
    uint32_t last = (count - 1) / per_page, page = MIN(s->at.page, last);
    panel_node *row = add_node(s, parent, NODE_ROW, "");
    add_button(s, row, SAY(PAGE_BEFORE), ACT(PAGE, (int32_t)page - 1))->disabled = page == 0;
    add_text(s, row, FILL(PAGE_OF, page + 1, last + 1), TONE_QUIET);
    add_button(s, row, SAY(PAGE_AFTER), ACT(PAGE, page + 1))->disabled = page == last;
    return (page_span){page * per_page, MIN((page + 1) * per_page, count)};
}
