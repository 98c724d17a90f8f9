/* The way to every other screen. Whatever has only a key by default is here too. */
#include "client/present/hud/parts.h"

static void add_screens(const screen *s, panel_node *grid)
{
    if (s->picture && s->picture->layout->count > 1)
        add_opener(s, grid, SAY(TABLES), PANEL_TABLES);
    add_opener(s, grid, SAY(MENU_INVITE), PANEL_INVITE);
    add_opener(s, grid, SAY(SEATS), PANEL_SEATS);
    add_opener(s, grid, SAY(MY_LOOK), PANEL_LOOK);
    add_opener(s, grid, SAY(CHEERS), PANEL_CHEERS);
    add_opener(s, grid, SAY(CONTROL_PLAYERS), PANEL_PLAYERS);
    add_opener(s, grid, SAY(RESULTS), PANEL_RESULTS);
    add_opener(s, grid, SAY(KEEPSAKES), PANEL_KEEPSAKES);
    add_opener(s, grid, SAY(CONTROL_RULES), PANEL_RULES);
    add_opener(s, grid, SAY(FAIRNESS), PANEL_FAIRNESS);
}

static void add_commands(const screen *s, panel_node *grid)
{
    if (screen_has(s, NEEDS_AVATAR)) {
        hud_prompt game = hud_game_prompt(s);
        if (game.label)
            add_button(s, grid, game.label, game.action);
        if (s->picture->own_table != TABLE_NONE)
            add_button(s, grid, SAY(STAND), ACT(STAND, 0));
        add_button(s, grid, SAY(PUT_BACK), ACT(PUT_BACK, 0));
    } else if (s->picture) {
        add_button(s, grid, SAY(PROJECTOR), ACT(PROJECTOR, 0));
    }
    if (s->timeline.shown) {
        add_button(s, grid, SAY(CONTROL_STEP_BACK), ACT(STEP, -1));
        add_button(s, grid, SAY(CONTROL_STEP_ON), ACT(STEP, 1));
    }
}

void menu_panel(const screen *s, panel *out)
{
    out->title = room_name(s);
    if (s->projector) {
        add_button(s, out->body, SAY(PROJECTOR_OFF), ACT(PROJECTOR, 0));
    } else {
        add_button(s, out->body, s->status ? SAY(MENU_RESUME) : SAY(MENU_KEEP_WATCHING),
                   ACT(CLOSE, 0))
            ->tone = TONE_STRONG;
        add_opener(s, out->body, SAY(CONSOLE), PANEL_CONSOLE);
    }
    panel_node *grid = add_node(s, out->body, NODE_GRID, "");
    if (!s->projector) {
        add_screens(s, grid);
        add_commands(s, grid);
    }
    for (const shell_entry *entry = s->menu; entry && entry->label != TEXT_COUNT; entry++)
        add_button(s, grid, say(s, entry->label), ACT(SHELL, entry->number));
    add_button(s, out->body, s->hosting ? SAY(CLOSE_ROOM) : SAY(LEAVE), ACT(LEAVE, 0))->tone =
        TONE_ALERT;
}
