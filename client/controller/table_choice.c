#include "client/controller/table_choice.h"

#include "client/present/picture_query.h"

/* The projector's rhythm. */
#define CHAMPION_HOLD_S 6.0f
#define RESULT_HOLD_S 1.5f
#define SHOT_MIN_S 6.0f
#define SHOT_MAX_S 15.0f

table_choice table_choice_start(void)
{
    return (table_choice){.watched = TABLE_NONE, .own_table = TABLE_NONE};
}

void table_choice_watch(table_choice *choice, uint8_t table)
{
    choice->watched = table == choice->own_table ? TABLE_NONE : table;
}

static bool is_playing(const table_summary *summary)
{
    return summary->phase == GAME_PLAYING;
}

uint8_t table_choice_update(table_choice *choice, const room_picture *picture, uint16_t followed)
{
    const table_summary *first = &picture->summaries[0];
    bool final_begins = first->final && is_playing(first) && first->number != choice->final_seen;
    bool moved = picture->own_table != choice->own_table;
    bool final_gone = !first->final && choice->final_seen != 0;
    choice->own_table = picture->own_table;
    if ((moved && !first->final) || final_gone || choice->watched == choice->own_table ||
        !picture_has_bowl(picture, choice->watched))
        choice->watched = TABLE_NONE;
    if (final_gone)
        choice->final_seen = 0;
    if (final_begins) {
        choice->final_seen = first->number;
        table_choice_watch(choice, 0);
    }
    device_turn turn = picture_device_turn(picture);
    if (turn.table != TABLE_NONE)
        table_choice_watch(choice, turn.table);
    if (choice->watched != TABLE_NONE || picture->own_table != TABLE_NONE)
        return choice->watched;

    /* Someone with no table sees the game of whom they follow, or the one that they stand at. */
    if (!picture_is_present(picture, followed))
        return TABLE_NONE;
    uint8_t seated = picture->roster[followed].table;
    uint8_t nearest = picture_nearest_table(picture, followed);
    if (seated != TABLE_NONE)
        return seated;
    return picture_at_bowl(picture, followed, nearest) ? nearest : picture->viewed_table;
}

/* A game near its end is the most gripping, and dice in the air more than a player who dawdles. */
static uint32_t interest_of(const table_summary *summary)
{
    if (!is_playing(summary))
        return summary->seated > 0;
    return 2u + 2u * summary->rolling + (summary->lap != LAP_ORDINARY);
}

/* Among equals, the next in turn: so every table gets its moment. */
static uint8_t most_interesting(const room_picture *picture, uint8_t after)
{
    uint32_t count = picture->layout->count;
    uint8_t best = after;
    for (uint32_t i = 1; i < count; i++) {
        uint8_t table = (uint8_t)((after + i) % count);
        uint32_t interest = interest_of(&picture->summaries[table]);
        if (best == after ? interest > 1 || interest > interest_of(&picture->summaries[after])
                          : interest > interest_of(&picture->summaries[best]))
            best = table;
    }
    return best;
}

/* The oldest champion's throw that is still lying in its bowl, and has not been shown. */
static const room_event *fresh_champion(const table_choice *choice, const room_picture *picture,
                                        const room_history *history)
{
    for (uint32_t i = 0; i < history->line_count; i++) {
        const room_event *line = &history->lines[i];
        if (line->kind == EVENT_RESULT && line->tick > choice->news_tick &&
            history_age_s(picture, line->tick) < CHAMPION_HOLD_S / 2)
            return line;
    }
    return NULL;
}

static uint8_t next_shot(table_choice *choice, const room_picture *picture,
                         const room_history *history, uint8_t now)
{
    if (picture->summaries[0].final)
        return 0;
    if (choice->news_tick != 0 && history_age_s(picture, choice->news_tick) < CHAMPION_HOLD_S)
        return now;
    const room_event *champion = fresh_champion(choice, picture, history);
    if (champion) {
        choice->news_tick = champion->tick;
        return champion->table;
    }
    const table_summary *shown = &picture->summaries[now];
    float shot_s = history_age_s(picture, choice->cut_tick);
    float result_s = history_result_age_s(history, picture);
    /* A quick table never rests, so the cut may come as the next throw begins. */
    bool result_read =
        result_s > RESULT_HOLD_S && (!shown->rolling || result_s < 2 * RESULT_HOLD_S);
    bool due = shot_s > SHOT_MAX_S ? result_read || !shown->rolling
                                   : result_read && (shot_s > SHOT_MIN_S || !is_playing(shown));
    return due && shot_s > RESULT_HOLD_S ? most_interesting(picture, now) : now;
}

uint8_t table_choice_direct(table_choice *choice, const room_picture *picture,
                            const room_history *history)
{
    uint8_t now = picture_has_bowl(picture, choice->watched) ? choice->watched : 0;
    choice->watched = next_shot(choice, picture, history, now);
    if (choice->watched != now)
        choice->cut_tick = picture->poses->tick;
    return choice->watched;
}
