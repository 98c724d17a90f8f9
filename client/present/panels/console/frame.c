#include "client/present/panels/console/frame.h"

#include "client/present/state/setup_form.h"
#include "common/base/memory.h"

static const panel_tab tabs[] = {
    {TEXT_TAB_PROGRESS, PANEL_CONSOLE},  {TEXT_TAB_SETUP, PANEL_SETUP},
    {TEXT_TAB_QR_CODES, PANEL_QR_SHEET}, {TEXT_TAB_PEOPLE, PANEL_PEOPLE},
    {TEXT_TAB_PRIZES, PANEL_PRIZES},     {TEXT_TAB_LEVEL, PANEL_LEVEL},
};

static void warn(const screen *s, panel_node *body, const char *text)
{
    add_text(s, body, text, TONE_ALERT)->screen_only = true;
}

void begin_console(const screen *s, panel *out)
{
    out->title = SAY(CONSOLE);
    out->place = PLACE_WIDE;
    add_tabs(s, out->body, tabs, COUNT_OF(tabs));
    if (s->status->state == SESSION_RECONNECTING)
        warn(s, out->body, SAY(RECONNECTING));
    if (s->health && s->health->overload != OVERLOAD_NONE)
        warn(s, out->body, say(s, TEXT_OVERLOAD_WORLD + s->health->overload - OVERLOAD_WORLD));
    if (s->health && s->health->disk != DISK_SOUND)
        warn(s, out->body, s->health->disk == DISK_SLOW ? SAY(DISK_SLOW) : SAY(DISK_FAILING));
    evening_settings wanted;
    if (s->at.kind != PANEL_SETUP &&
        setup_form_read(s->drafts, s->picture->evening, &wanted) != SETUP_UNCHANGED)
        warn(s, out->body, SAY(SETUP_UNSAVED));
    const table_layout *layout = s->picture->layout;
    if (table_layout_placed(layout) < layout->count)
        warn(s, out->body, FILL(TABLES_DO_NOT_FIT, table_layout_placed(layout), layout->count));
}
