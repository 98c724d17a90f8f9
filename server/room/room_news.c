#include "server/room/room_internal.h"

#include "common/base/text.h"

#define HOLD_NS_MAX (250 * MILLISECOND_NS)

#define DISK_WARNING_PER_S (1.0 / 30)
#define DISK_WARNING_BURST 1

static const byte_buffer *encode(room *r, const room_message *message)
{
    bytes_truncate(&r->scratch, 0);
    if (!room_message_append(&r->scratch, message))
        log_error("a message of kind %d holds a value that cannot be sent", message->kind);
    return &r->scratch;
}

void news_tell(room *r, member *m, const room_message *message)
{
    outbox_add(&m->outbox, encode(r, message), true);
}

/* Nobody sees a console, and a lock does not keep it out, so it must not listen in. */
static bool may_hear(const member *m, const room_message *message)
{
    bool is_chat = message->kind == TELLS_EVENT && message->event.kind == EVENT_CHAT;
    return m->admitted && (!is_chat || m->role != ROLE_CONSOLE || m->admin);
}

static bool is_coming_or_going(const room_message *message)
{
    return message->kind == TELLS_ROSTER ||
           (message->kind == TELLS_EVENT &&
            (message->event.kind == EVENT_JOINED || message->event.kind == EVENT_LEFT));
}

void news_tell_all(room *r, const room_message *message)
{
    bool pressing = !is_coming_or_going(message);
    const byte_buffer *encoded = encode(r, message);
    for (peer_id peer = 0; peer < r->peer_count; peer++)
        if (r->members[peer] && may_hear(r->members[peer], message))
            outbox_add(&r->members[peer]->outbox, encoded, pressing);
}

static room_message text_event(const room *r, event_kind kind, const char *text)
{
    room_message message = {
        .kind = TELLS_EVENT,
        .event = {.tick = world_tick(r->world), .kind = (uint8_t)kind, .slot = SLOT_NONE}};
    text_clean(message.event.text, CHAT_BYTES, text, strlen(text));
    return message;
}

void news_answer(room *r, member *asker, uint32_t request, bool ok, const char *text)
{
    room_message message = {.kind = TELLS_ANSWER, .answer = {.request = request, .ok = ok}};
    text_copy(message.answer.text, sizeof message.answer.text, text);
    news_tell(r, asker, &message);
}

void news_notice(room *r, member *m, const char *text)
{
    room_message notice = text_event(r, EVENT_NOTICE, text);
    news_tell(r, m, &notice);
}

void news_speak(room *r, event_kind kind, const member *speaker, const char *text)
{
    room_message message = text_event(r, kind, text);
    if (speaker) {
        message.event.slot = speaker->slot;
        memcpy(message.event.name, speaker->identity.name, NAME_BYTES);
    }
    news_tell_all(r, &message);
    if (r->recorder)
        recorder_event(r->recorder, &message.event);
}

void room_warn_admins(room *r, const char *text)
{
    for (peer_id peer = 0; peer < r->peer_count; peer++)
        if (r->members[peer] && r->members[peer]->admitted && r->members[peer]->admin)
            news_notice(r, r->members[peer], text);
}

void news_greet(room *r, member *m)
{
    room_message message = {.kind = TELLS_WELCOME,
                            .welcome = {.tick = world_tick(r->world),
                                        .slot = m->slot,
                                        .players_max = r->players_max,
                                        .admin = m->admin,
                                        .locked = r->door.locked}};
    memcpy(message.welcome.room_name, r->name, NAME_BYTES);
    memcpy(message.welcome.name, m->identity.name, NAME_BYTES);
    news_tell(r, m, &message);

    message.kind = TELLS_ROSTER;
    for (uint16_t slot = 0; slot < r->players_max; slot++) {
        if (!r->avatars[slot].in_use)
            continue;
        message.roster = (roster_message){slot, {true, r->avatars[slot].identity}};
        news_tell(r, m, &message);
    }
    game_update game;
    game_update_make(&game, NULL, &r->announced_game, world_tick(r->world));
    news_tell(r, m, &(room_message){.kind = TELLS_GAME, .game = &game});
    news_tell(r, m, &(room_message){.kind = TELLS_SETUP, .setup = r->setup});

    if (m->admin && r->recorder_in_trouble)
        news_notice(r, m, recorder_get_status(r->recorder).trouble);
}

/* The game goes before the events, so that a client can look up what an event speaks of. */
static void announce_game(room *r)
{
    const game_state *game = world_game(r->world);
    if (game->revision == r->announced_game.revision)
        return;
    game_update update;
    game_update_make(&update, &r->announced_game, game, world_tick(r->world));
    news_tell_all(r, &(room_message){.kind = TELLS_GAME, .game = &update});
    r->announced_game = *game;
}

static void announce_event(room *r, const room_event *event)
{
    news_tell_all(r, &(room_message){.kind = TELLS_EVENT, .event = *event});
}

void news_release(room *r)
{
    announce_game(r);
    for (uint32_t i = 0; i < r->hold.event_count; i++)
        announce_event(r, &r->hold.events[i]);
    r->hold.event_count = 0;
    r->hold.active = false;
}

/* Arrivals and departures give no result away, and a crowd of them would overflow the hold. */
static void route_event(room *r, const room_event *event)
{
    if (event->kind == EVENT_THROW_WANTED)
        return;
    if (event->kind == EVENT_IMPACT) {
        snapshot_history_add_impact(&r->poses, world_tick(r->world), event->impact);
    } else if (event->kind == EVENT_REFUSED) {
        member *m = event->slot < r->players_max ? r->avatars[event->slot].member : NULL;
        if (m)
            news_tell(r, m, &(room_message){.kind = TELLS_EVENT, .event = *event});
    } else if (!r->hold.active || event->kind == EVENT_JOINED || event->kind == EVENT_LEFT) {
        announce_event(r, event);
    } else if (r->hold.event_count < HELD_EVENTS_MAX) {
        r->hold.events[r->hold.event_count++] = *event;
    } else {
        r->totals.results_unrecorded++;
        news_release(r);
        announce_event(r, event);
    }
}

static void hold_for_result(room *r, const throw_result *result)
{
    r->totals.throws[result->outcome]++;
    if (!r->recorder)
        return;
    /* Less one tick, since that is how often the deadline is looked at. */
    if (!r->hold.active)
        r->hold.deadline_ns = r->now_ns + HOLD_NS_MAX - SECOND_NS / TICK_HZ;
    r->hold.active = true;
    r->hold.result_tick = world_tick(r->world);
}

static void watch_recorder(room *r)
{
    recorder_status status = recorder_get_status(r->recorder);
    if (status.in_trouble != r->recorder_in_trouble)
        room_warn_admins(r, status.in_trouble ? status.trouble : "Recording is back to normal.");
    r->recorder_in_trouble = status.in_trouble;

    bool written = status.written_tick >= r->hold.result_tick;
    if (!r->hold.active || (!written && r->now_ns < r->hold.deadline_ns))
        return;
    news_release(r);
    if (written)
        return;
    r->totals.results_unrecorded++;
    if (rate_limit_take(&r->disk_warnings, DISK_WARNING_PER_S, DISK_WARNING_BURST, r->now_ns)) {
        const char *text = "The disk is slow: a throw was announced before it was recorded.";
        log_warning("%s", text);
        room_warn_admins(r, text);
    }
}

void news_after_step(room *r, world_events events)
{
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == EVENT_RESULT)
            hold_for_result(r, &events.items[i].result);
    if (!r->hold.active)
        announce_game(r);
    for (uint32_t i = 0; i < events.count; i++)
        route_event(r, &events.items[i]);
    if (r->recorder)
        watch_recorder(r);
}
