#include "client/present/state/history.h"

#include "client/present/picture_query.h"
#include "common/base/memory.h"

enum { CROWD = 24 }; /* with more players, comings and goings would drown the chat */

/* Makes room at the end of a list, dropping its oldest item if it is full. */
static void *push(void *items, uint32_t *count, uint32_t capacity, size_t size)
{
    if (*count == capacity)
        memmove(items, (char *)items + size, --*count * size);
    return (char *)items + (*count)++ * size;
}

#define PUSH(items, count) push(items, &(count), COUNT_OF(items), sizeof *(items))

static void add_line(room_history *h, const room_event *event)
{
    *(room_event *)PUSH(h->lines, h->line_count) = *event;
}

static bool is_near(const room_picture *picture, uint8_t table)
{
    return table == picture->viewed_table || table == picture->own_table;
}

static bool is_worth_a_line(const room_picture *picture, const room_event *event)
{
    switch (event->kind) {
    case EVENT_JOINED:
    case EVENT_LEFT:
    case EVENT_SAT:
    case EVENT_STOOD:
        return event->slot != picture->self && picture_player_count(picture) <= CROWD;
    case EVENT_CHAT:
    case EVENT_NOTICE:
    case EVENT_LEVEL_CHANGED:
    case EVENT_STAND_IN:
        return true;
    case EVENT_CHEER:
    case EVENT_GAME_STARTED:
    case EVENT_GAME_PAUSED:
    case EVENT_GAME_RESUMED:
    case EVENT_TURN_SKIPPED:
        return is_near(picture, event->table);
    default:
        return false;
    }
}

static void note_result(room_history *h, const room_picture *picture, const room_event *event)
{
    const throw_result *result = &event->result;
    results_throw seen = {*result, result->player.key, event->tick, picture->game->rules.ranks};
    if (is_near(picture, result->table))
        *(results_throw *)PUSH(h->throws, h->throw_count) = seen;
    if (result->table == picture->viewed_table) {
        h->result = seen;
        h->has_result = h->result_timed = true;
    }
    bool counts = result->game != 0 && result->outcome == THROW_SCORED;
    if (counts && picture_is_own(picture, picture_slot_of(picture, &result->player.key)) &&
        (!h->has_best || result->rank < h->best.result.rank)) {
        h->best = seen;
        h->has_best = true;
    }
}

void history_note_event(room_history *h, const room_picture *picture, const room_event *event)
{
    if (event->kind == EVENT_RESULT)
        note_result(h, picture, event);
    else if (event->kind == EVENT_CHEER)
        *(room_event *)PUSH(h->cheers, h->cheer_count) = *event;
    else if (event->kind == EVENT_FINAL_SOON)
        h->final_tick = event->final_tick;
    if (is_worth_a_line(picture, event))
        add_line(h, event);
}

/* A client is not sent the events of other tables, so their news comes from their summaries. */
static void note_table(room_history *h, const room_picture *picture, uint8_t table)
{
    const table_summary *was = &h->tables[table], *now = &picture->summaries[table];
    room_event news = {.tick = picture->poses->tick, .slot = SLOT_NONE, .table = table};
    memcpy(news.name, now->champion, NAME_BYTES);
    bool new_lead = strcmp(was->champion, now->champion) != 0 ||
                    memcmp(was->champion_faces, now->champion_faces, DICE_COUNT) != 0;
    if (now->final && (!was->final || was->number != now->number)) {
        news.kind = EVENT_FINAL_SOON;
        add_line(h, &news);
    }
    if (now->phase == GAME_OVER && (was->phase != GAME_OVER || was->number != now->number)) {
        news.kind = EVENT_GAME_ENDED;
        news.final_tick = now->final ? news.tick : 0;
        add_line(h, &news);
    } else if (new_lead && now->champion_rank <= RANK_FOUR_REDS) {
        news.kind = EVENT_RESULT;
        news.result = (throw_result){.rank = now->champion_rank};
        memcpy(news.result.faces, now->champion_faces, DICE_COUNT);
        add_line(h, &news);
    }
}

void history_note_picture(room_history *h, const room_picture *picture)
{
    uint32_t count = picture->layout->count;
    for (uint32_t table = 0; table < MIN(count, h->table_count); table++)
        note_table(h, picture, (uint8_t)table);
    memcpy(h->tables, picture->summaries, count * sizeof *h->tables);
    h->table_count = count;

    const game_state *game = picture->game;
    if (h->result.result.table != picture->viewed_table)
        h->has_result = h->result_timed = false;
    if (game->has_result && !game->rolling) {
        h->result.result = game->throw;
        h->has_result = true;
        /* Someone who comes while the dice lie, as the projector does, is told what they are. */
        if (!h->result_timed && picture->poses->tick < game->hold_ends_tick)
            history_date_result(h, picture->poses->tick);
    }
}

void history_restart(room_history *h, bool same_result, const room_event *chat, uint32_t count)
{
    h->line_count = h->throw_count = h->cheer_count = h->table_count = h->final_tick = 0;
    h->has_result = h->has_result && same_result;
    h->result_timed = false;
    for (uint32_t i = 0; i < count; i++)
        add_line(h, &chat[i]);
}

void history_date_result(room_history *h, uint32_t tick)
{
    h->result.tick = tick;
    h->result_timed = true;
}

float history_age_s(const room_picture *picture, uint32_t tick)
{
    /* A tick far in the future is from before the room restarted. */
    int32_t ticks = (int32_t)(picture->poses->tick - tick);
    return ticks < -TICK_HZ ? INFINITY : MAX(ticks, 0) * TICK_S;
}

float history_result_age_s(const room_history *h, const room_picture *picture)
{
    return h->has_result && h->result_timed ? history_age_s(picture, h->result.tick) : INFINITY;
}
