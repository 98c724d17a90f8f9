/* The log: chat, cheers, comings and goings, and news of the tables. */
#include "client/present/hud/parts.h"

#define LINE_SHOWN_S 14.0f
#define QUIET_LINE_SHOWN_S 5.0f
#define FADE_S 1.0f

static const char *news_of(const screen *s, const room_event *event)
{
    const char *place = s->picture->layout->count > 1 ? table_name(s, event->table) : "";
    switch (event->kind) {
    case EVENT_RESULT:
        return beside(s, place,
                      FILL(LOG_CHAMPION, event->name,
                           rank_name(s, event->result.rank, s->picture->game->rules.ranks)));
    case EVENT_GAME_ENDED:
        if (!event->name[0])
            return beside(s, place, SAY(LOG_ENDED));
        return event->final_tick ? FILL(LOG_FINAL_WON, event->name)
                                 : beside(s, place, FILL(LOG_ENDED_WITH, event->name));
    case EVENT_STAND_IN:
        return beside(s, place, FILL(LOG_STAND_IN, event->name));
    case EVENT_FINAL_SOON:
        return SAY(LOG_FINAL);
    default:
        return NULL;
    }
}

/* The tone tells the room's own words from a player who imitates them. */
hud_line hud_line_of(const screen *s, const room_event *event)
{
    static const phrase forms[EVENT_KIND_COUNT] = {
        [EVENT_JOINED] = TEXT_LOG_JOINED,
        [EVENT_LEFT] = TEXT_LOG_LEFT,
        [EVENT_SAT] = TEXT_LOG_SAT,
        [EVENT_STOOD] = TEXT_LOG_STOOD,
        [EVENT_TURN_SKIPPED] = TEXT_LOG_SKIPPED,
        [EVENT_LEVEL_CHANGED] = TEXT_LOG_LEVEL,
        [EVENT_GAME_STARTED] = TEXT_LOG_STARTED,
        [EVENT_GAME_PAUSED] = TEXT_LOG_PAUSED,
        [EVENT_GAME_RESUMED] = TEXT_LOG_RESUMED,
    };
    if (event->kind == EVENT_CHAT)
        return (hud_line){FILL(LOG_CHAT, event->name, event->text), TONE_PLAIN};
    if (event->kind == EVENT_CHEER)
        return (hud_line){FILL(LOG_CHAT, event->name, say(s, TEXT_CHEER_APPLAUSE + event->cheer)),
                          TONE_PLAIN};
    if (event->kind == EVENT_NOTICE)
        return (hud_line){arena_text(s->memory, translated(s->spoken, event->text).text),
                          TONE_GOOD};
    const char *news = news_of(s, event);
    return news ? (hud_line){news, TONE_STRONG}
                : (hud_line){fill(s, forms[event->kind], event->name), TONE_QUIET};
}

void hud_add_lines(const screen *s, hud *out)
{
    _Static_assert((int)HISTORY_LINES_MAX <= (int)HUD_LINES_MAX, "the HUD can hold the whole log");
    const room_history *h = s->history;
    for (const room_event *event = h->lines; event < h->lines + h->line_count; event++) {
        float age_s = s->timeline.paused ? 0 : history_age_s(s->picture, event->tick);
        if (age_s >= LINE_SHOWN_S)
            continue;
        hud_line line = hud_line_of(s, event);
        float left_s = (line.tone == TONE_QUIET ? QUIET_LINE_SHOWN_S : LINE_SHOWN_S) - age_s;
        line.opacity = min_f(left_s / FADE_S, 1);
        if (left_s > 0)
            out->lines[out->line_count++] = line;
    }
}
