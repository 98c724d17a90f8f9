#include "server/room/room_internal.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { HELLO_TICKS_MAX = 10 * TICK_HZ, EXPIRY_PERIOD_TICKS = 16, EXPIRIES_AT_ONCE = 32 };

void roster_adopt_world(room *r)
{
    for (uint16_t slot = 0; slot < r->players_max; slot++) {
        world_player player;
        if (!world_get_player(r->world, slot, &player))
            continue;
        r->avatars[slot] = (avatar){.in_use = true,
                                    .parked = player.parked,
                                    .identity = player.identity,
                                    .away_since_tick = world_tick(r->world)};
        roster_set_parked(r, slot, true);
    }
}

uint16_t roster_slot_of(const room *r, const player_key *key)
{
    for (uint16_t slot = 0; slot < r->players_max; slot++)
        if (r->avatars[slot].in_use && player_key_equal(&r->avatars[slot].identity.key, key))
            return slot;
    return SLOT_NONE;
}

void roster_set_parked(room *r, uint16_t slot, bool parked)
{
    if (r->avatars[slot].parked != parked)
        room_command(r, (command){.kind = parked ? COMMAND_PARK : COMMAND_UNPARK, .slot = slot});
    r->avatars[slot].parked = parked;
}

static void announce_slot(room *r, uint16_t slot)
{
    roster_entry entry = {r->avatars[slot].in_use, r->avatars[slot].identity};
    news_tell_all(r, &(room_message){.kind = TELLS_ROSTER, .roster = {slot, entry}});
}

void roster_add_avatar(room *r, uint16_t slot, const player_identity *identity)
{
    r->avatars[slot] = (avatar){.in_use = true, .identity = *identity};
    room_command(r, (command){.kind = COMMAND_JOIN, .slot = slot, .join.player = *identity});
    roster_set_parked(r, slot, true);
    announce_slot(r, slot);
    r->totals.joins++;
}

void roster_remove_avatar(room *r, uint16_t slot)
{
    r->avatars[slot] = (avatar){0};
    room_command(r, (command){.kind = COMMAND_LEAVE, .slot = slot});
    announce_slot(r, slot);
}

departure *roster_departure_of(room *r, const player_key *key)
{
    for (uint32_t i = 0; i < MIN(r->departure_count, DEPARTURES_KEPT); i++)
        if (player_key_equal(&r->departures[i].key, key))
            return &r->departures[i];
    return NULL;
}

static void note_departure(room *r, const player_key *key, close_reason reason)
{
    departure *noted = roster_departure_of(r, key);
    if (!noted)
        noted = &r->departures[r->departure_count++ % DEPARTURES_KEPT];
    *noted = (departure){*key, reason};
}

void roster_open(room *r, peer_id peer, const player_key *key)
{
    member *m = memory_zeroed(1, sizeof *m);
    m->peer = peer;
    m->identity.key = *key;
    m->host = link_peer_stats(r->link, peer).address.host;
    m->opened_tick = world_tick(r->world);
    m->slot = SLOT_NONE;
    r->members[peer] = m;
    r->peer_count = MAX(r->peer_count, peer + 1);
}

void roster_free_member(room *r, member *m)
{
    if (m->admitted)
        r->role_counts[m->role]--;
    if (m->slot != SLOT_NONE)
        r->avatars[m->slot].member = NULL;
    for (uint32_t i = 0; i < r->order_count; i++)
        if (r->orders[i].asker == m)
            r->orders[i].asker = NULL;
    for (uint32_t i = 0; i < r->decisions.count; i++)
        if (r->decisions.items[i].asker == m)
            r->decisions.items[i].asker = NULL;
    r->members[m->peer] = NULL;
    outbox_free(&m->outbox);
    snapshot_sender_destroy(m->snapshot_sender);
    free(m);
}

void roster_closed(room *r, member *m, close_reason reason)
{
    bool meant = reason == CLOSE_LEFT;
    if (m->admitted && m->role != ROLE_CONSOLE)
        log_write(roster_log_level(r), "%s has gone%s%s", m->identity.name, meant ? "" : ": ",
                  meant ? "" : close_reason_text(reason));
    if (m->admitted && m->role == ROLE_SPECTATOR && !meant)
        note_departure(r, &m->identity.key, CLOSE_LOST);

    uint16_t slot = m->slot;
    level_server_forget(r->level_server, m->peer);
    roster_free_member(r, m);
    if (slot == SLOT_NONE)
        return;
    if (meant) {
        roster_remove_avatar(r, slot);
    } else {
        r->avatars[slot].away_since_tick = world_tick(r->world);
        roster_set_parked(r, slot, true);
    }
}

void roster_dismiss(room *r, member *m, close_reason reason, const char *text)
{
    r->totals.dismissals[reason]++;
    link_close(r->link, m->peer, reason, text);
    roster_closed(r, m, reason);
}

void roster_expel(room *r, const player_key *key, close_reason reason)
{
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        member *m = r->members[peer];
        if (m && player_key_equal(&m->identity.key, key))
            roster_dismiss(r, m, reason, NULL);
    }
    uint16_t slot = roster_slot_of(r, key);
    if (slot != SLOT_NONE)
        roster_remove_avatar(r, slot);
    note_departure(r, key, reason);
}

void roster_expire(room *r)
{
    uint32_t tick = world_tick(r->world);
    if (tick % EXPIRY_PERIOD_TICKS != 0)
        return;
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        member *m = r->members[peer];
        if (m && !m->admitted && tick - m->opened_tick > HELLO_TICKS_MAX)
            roster_dismiss(r, m, CLOSE_SLOW_HANDSHAKE, NULL);
    }
    uint32_t expired = 0;
    for (uint16_t slot = 0; slot < r->players_max && expired < EXPIRIES_AT_ONCE; slot++) {
        const avatar *a = &r->avatars[slot];
        if (a->in_use && !a->member && tick - a->away_since_tick > r->away_ticks) {
            roster_remove_avatar(r, slot);
            expired++;
        }
    }
}

log_level roster_log_level(const room *r)
{
    return r->role_counts[ROLE_PLAYER] <= 64 ? LOG_INFO : LOG_DEBUG;
}
