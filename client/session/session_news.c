#include "client/session/session_internal.h"

#include "common/base/memory.h"

/* A tick further ahead than this is not one that the picture is about to reach. */
enum { WAIT_TICKS_MAX = 2 * TICK_HZ, MEMBERS_MAX = 16384 };

/* News waits for the picture, or a result would be announced over dice that still roll. */
static bool is_due(const session *s, uint32_t tick)
{
    double ahead = tick - s->stream.view_clock;
    return !s->display || s->phase != PHASE_LIVE || ahead <= 0 || ahead > WAIT_TICKS_MAX;
}

void session_queue_event(session *s, const room_event *event)
{
    bool for_show =
        event->kind == EVENT_JOINED || event->kind == EVENT_LEFT || event->kind == EVENT_IMPACT;
    if (!s->light || !for_show)
        queue_push(&s->events, event);
}

bool session_next_event(session *s, room_event *event)
{
    if (s->events.count == 0 || !is_due(s, ((const room_event *)queue_at(&s->events, 0))->tick))
        return false;
    session_show_due_game(s);
    return queue_pop(&s->events, event);
}

void session_show_due_game(session *s)
{
    if (!s->display || !s->game_unshown || !is_due(s, s->game_tick))
        return;
    s->display->game = s->game;
    s->game_unshown = false;
}

static bool take_game(session *s, const game_update *update)
{
    if (!s->game_unshown)
        s->game_tick = update->tick;
    s->game_unshown = true;
    return game_update_apply(update, &s->game);
}

static void take_welcome(session *s, const welcome_message *welcome)
{
    session_status *status = &s->status;
    memcpy(status->room_name, welcome->room_name, NAME_BYTES);
    memcpy(status->name, welcome->name, NAME_BYTES);
    status->slot = s->hello.role == ROLE_PLAYER ? welcome->slot : SLOT_NONE;
    status->admin = welcome->admin;
    status->locked = welcome->locked;
    status->players_max = welcome->players_max;
    status->tick = welcome->tick;
    for (size_t slot = 0; slot < s->roster_count; slot++)
        s->roster[slot].in_use = false;
}

static void take_roster(session *s, const roster_message *news)
{
    if (s->light)
        return;
    size_t count = news->slot + 1u;
    if (count > s->roster_count) {
        s->roster = memory_reserve(s->roster, &s->roster_capacity, count, sizeof *s->roster);
        memset(s->roster + s->roster_count, 0, (count - s->roster_count) * sizeof *s->roster);
        s->roster_count = count;
    }
    s->roster[news->slot] = news->entry;
}

static bool take_member(member_list *list, const member_info *member)
{
    if (list->count == MEMBERS_MAX)
        return false;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *member);
    list->items[list->count++] = *member;
    return true;
}

static bool take_one(session *s, const room_message *message)
{
    switch (message->kind) {
    case TELLS_WELCOME:
        if (s->phase != PHASE_GREETING)
            return false;
        take_welcome(s, &message->welcome);
        return true;
    case TELLS_SETUP:
        session_take_setup(s, &message->setup);
        return true;
    case TELLS_ROSTER:
        take_roster(s, &message->roster);
        return true;
    case TELLS_GAME:
        return take_game(s, message->game);
    case TELLS_EVENT:
        if (s->hello.role == ROLE_CONSOLE)
            s->status.tick = MAX(s->status.tick, message->event.tick);
        session_queue_event(s, &message->event);
        return true;
    case TELLS_LOCK:
        s->status.locked = message->locked;
        return true;
    case TELLS_MEMBER:
        return take_member(&s->members_arriving, &message->member);
    case TELLS_ANSWER:
        orders_take_answer(s, &message->answer);
        return true;
    default:
        return true;
    }
}

bool session_take_news(session *s, const uint8_t *data, size_t size)
{
    room_message message;
    room_message_storage storage;
    for (size_t at = 0; at < size;)
        if (!s->codec->room_message_next(data, size, &at, &message, &storage) ||
            !take_one(s, &message))
            return false;
    return true;
}

const game_state *session_game(const session *s)
{
    return !s->has_setup ? NULL : s->display ? &s->display->game : &s->game;
}

const roster_entry *session_roster(const session *s, uint32_t *slot_count)
{
    *slot_count = (uint32_t)s->roster_count;
    return s->roster;
}
