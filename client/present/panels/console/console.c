/* The console's first screen: every table's progress, running the games, and the room itself. */
#include "client/present/panels/console/frame.h"
#include "client/present/table_card.h"

enum { PER_PAGE = 60 };

/* How many tables each command would act on. */
typedef struct {
    uint32_t ready, playing, paused, finalists;
} table_counts;

static void count_table(table_counts *counts, const table_summary *summary)
{
    counts->playing += summary->phase == GAME_PLAYING;
    counts->paused += summary->phase == GAME_PAUSED;
    counts->ready +=
        summary->seated > 0 && (summary->phase == GAME_IDLE || summary->phase == GAME_OVER);
    counts->finalists += summary->finalist[0] != '\0';
}

static void add_command(const screen *s, panel_node *row, phrase label, ui_action action,
                        node_tone tone)
{
    bool all = action.index < 0;
    panel_node *button = add_button(s, row, say(s, (int)label + all), action);
    button->tone = tone;
    if (!all)
        button->hint = beside(s, button->text, table_name(s, action.index));
}

/* `table` is -1 for all. */
static void add_commands(const screen *s, panel_node *row, table_counts counts, int32_t table)
{
    if (counts.ready > 0)
        add_command(s, row, TEXT_START_ONE, ACT(START_TABLE, table),
                    counts.finalists == 0 && (table < 0 || s->picture->layout->count == 1)
                        ? TONE_STRONG
                        : TONE_PLAIN);
    if (counts.playing > 0)
        add_command(s, row, TEXT_PAUSE_ONE, ACT(PAUSE_TABLE, table), TONE_PLAIN);
    if (counts.paused > 0)
        add_command(s, row, TEXT_RESUME_ONE, ACT(RESUME_TABLE, table), TONE_STRONG);
    if (counts.playing + counts.paused > 0)
        add_command(s, row, TEXT_STOP_ONE, ACT(STOP_TABLE, table), TONE_ALERT);
}

static void add_whole_room(const screen *s, panel_node *body)
{
    const room_picture *picture = s->picture;
    table_counts counts = {0};
    for (uint32_t table = 0; table < picture->layout->count; table++)
        count_table(&counts, &picture->summaries[table]);
    add_text(s, body,
             FILL(ROOM_PROGRESS, picture_player_count(picture), counts.playing + counts.paused,
                  counts.finalists),
             TONE_PLAIN);
    panel_node *row = add_node(s, body, NODE_ROW, "");
    add_commands(s, row, counts, -1);
    const table_summary *first = &picture->summaries[0];
    if (first->final && (first->phase != GAME_OVER || first->champion[0]))
        return;
    panel_node *final = add_button(s, row, SAY(CALL_FINAL), ACT(FINAL, 0));
    final->disabled = counts.finalists == 0;
    if (counts.finalists > 0 && counts.playing + counts.paused == 0)
        final->tone = TONE_STRONG;
}

static void add_tables(const screen *s, panel_node *body)
{
    page_span span = add_pages(s, body, table_layout_placed(s->picture->layout), PER_PAGE);
    panel_node *grid = add_node(s, body, NODE_GRID, "");
    for (uint32_t table = span.first; table < span.end; table++) {
        panel_node *row = add_node(s, add_table_card(s, grid, table), NODE_ROW, "");
        table_counts counts = {0};
        count_table(&counts, &s->picture->summaries[table]);
        add_commands(s, row, counts, (int32_t)table);
        add_command(s, row, TEXT_WATCH, ACT(WATCH, table), TONE_QUIET);
    }
}

static void add_room_controls(const screen *s, panel_node *card)
{
    panel_node *row = add_node(s, card, NODE_ROW, "");
    panel_node *field = add_field(s, row, SAY(ANNOUNCEMENT), DRAFT_ANNOUNCEMENT, CHAT_BYTES);
    field->submit = ACT(ANNOUNCE, 0);
    field->weight = 4;
    add_button(s, row, SAY(SEND), ACT(ANNOUNCE, 0))->disabled = !field->value[0];
    add_toggle(s, card, SAY(LOCK_DOOR), ACT(LOCK, 0), s->status->locked);

    row = add_node(s, card, NODE_ROW, "");
    add_opener(s, row, SAY(MENU_INVITE), PANEL_INVITE);
    add_button(s, row, SAY(PROJECTOR), ACT(PROJECTOR, 0));
    if (s->links.link[0])
        add_button(s, row, SAY(COPY_PROJECTOR_LINK), ACT(COPY_LINK, LINK_PROJECTOR));
    /* Copied and never shown, since this screen may be on the wall. */
    if (s->links.console_link[0])
        add_button(s, row, SAY(COPY_CONSOLE_LINK), ACT(COPY_LINK, LINK_CONSOLE));
    if (s->hosting || screen_has(s, NEEDS_NEW_ROOM))
        add_button(s, row, SAY(CLOSE_ROOM), ACT(CLOSE_ROOM, 0))->tone = TONE_ALERT;
}

void console_panel(const screen *s, panel *out)
{
    begin_console(s, out);
    if (s->picture->layout->count > 1)
        add_whole_room(s, out->body);
    add_tables(s, out->body);
    add_room_controls(s, add_node(s, out->body, NODE_CARD, SAY(THE_ROOM)));
}
