#include "server/room/roster/roster.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "server/room/roster/address_history.h"
#include "server/room/roster/departures.h"

#include <stdlib.h>

enum {
    HELLO_TICKS_MAX = 10 * TICK_HZ,
    EXPIRY_PERIOD_TICKS = 16,
    EXPIRIES_AT_ONCE = 16,
    /* In a full room, a newcomer may take the place of someone who has been away this long. */
    PLACE_KEPT_TICKS = 15 * TICK_HZ,
};

struct roster {
    roster_config uses;
    member **members;  /* by peer; NULL where there is none */
    uint32_t peer_end; /* none from here on */
    uint64_t last_serial;
    avatar *avatars;         /* by slot */
    roster_entry *announced; /* by slot */
    kept_message *described; /* by slot, since every newcomer is told of all */
    uint16_t slots_max;
    uint16_t announced_slot_count;
    uint32_t guest_count;
    bool has_new_avatars; /* since the last step */
    departures departures;
    address_history addresses;
    roster_counts counts;
};

static uint32_t now_tick(const roster *self)
{
    return world_tick(self->uses.world);
}

static void set_parked(roster *self, uint16_t slot, bool parked)
{
    assert(self->avatars[slot].entry.in_use);
    if (self->avatars[slot].parked != parked)
        command_queue_add(self->uses.commands,
                          (command){.kind = parked ? COMMAND_PARK : COMMAND_UNPARK, .slot = slot});
    self->avatars[slot].parked = parked;
    if (parked)
        input_table_stop(self->uses.inputs, slot);
}

roster *roster_create(const roster_config *config)
{
    roster *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    self->slots_max = (uint16_t)world_settings(config->world)->players_max;
    self->members = memory_zeroed(link_capacity(config->link), sizeof(member *));
    self->avatars = memory_zeroed(self->slots_max, sizeof *self->avatars);
    self->described = memory_zeroed(self->slots_max, sizeof *self->described);
    self->announced =
        memory_copy(world_roster(config->world), self->slots_max * sizeof *self->announced);
    for (uint16_t slot = 0; slot < self->slots_max; slot++) {
        world_player player;
        if (!world_get_player(config->world, slot, &player))
            continue;
        self->avatars[slot] = (avatar){.entry = self->announced[slot],
                                       .parked = player.parked,
                                       .away_since_tick = now_tick(self)};
        self->guest_count += self->announced[slot].guest;
    }
    self->announced_slot_count = (uint16_t)world_slot_count(config->world);
    roster_park_all(self);
    return self;
}

void roster_destroy(roster *self)
{
    for (peer_id peer = 0; peer < self->peer_end; peer++)
        free(self->members[peer]);
    for (uint16_t slot = 0; slot < self->slots_max; slot++)
        kept_message_free(&self->described[slot]);
    free(self->described);
    free(self->members);
    free(self->avatars);
    free(self->announced);
    free(self);
}

const member *roster_member(const roster *self, peer_id peer)
{
    return peer < self->peer_end ? self->members[peer] : NULL;
}

const member *roster_follow(const roster *self, member_ref ref)
{
    const member *m = roster_member(self, ref.peer);
    return m && m->serial == ref.serial ? m : NULL;
}

const member *roster_next(const roster *self, peer_id *at)
{
    while (*at < self->peer_end)
        if (self->members[(*at)++])
            return self->members[*at - 1];
    return NULL;
}

uint16_t roster_slots_max(const roster *self)
{
    return self->slots_max;
}

const avatar *roster_avatar(const roster *self, uint16_t slot)
{
    return slot < self->slots_max && self->avatars[slot].entry.in_use ? &self->avatars[slot] : NULL;
}

uint16_t roster_slot_of(const roster *self, const player_key *key)
{
    for (uint16_t slot = 0; slot < self->slots_max; slot++)
        if (self->avatars[slot].entry.in_use &&
            player_key_equal(&self->avatars[slot].entry.player.key, key))
            return slot;
    return SLOT_NONE;
}

uint16_t roster_device_of(const roster *self, uint16_t slot)
{
    const avatar *a = roster_avatar(self, slot);
    if (!a)
        return SLOT_NONE;
    return a->entry.guest ? roster_slot_of(self, &a->entry.owner) : slot;
}

uint32_t roster_guests_of(const roster *self, const player_key *owner,
                          uint16_t slots[GUESTS_PER_DEVICE_MAX])
{
    uint32_t count = 0;
    for (uint16_t slot = 0; self->guest_count > 0 && slot < self->slots_max; slot++) {
        const roster_entry *entry = &self->avatars[slot].entry;
        if (entry->guest && count < GUESTS_PER_DEVICE_MAX && player_key_equal(&entry->owner, owner))
            slots[count++] = slot;
    }
    return count;
}

static uint32_t ticks_away(const roster *self, const avatar *a)
{
    return a->entry.in_use && !a->entry.guest && !a->member ? now_tick(self) - a->away_since_tick
                                                            : 0;
}

bool roster_is_long_away(const roster *self, uint16_t slot)
{
    const avatar *device = roster_avatar(self, roster_device_of(self, slot));
    return !device || ticks_away(self, device) > self->uses.away_ticks;
}

close_reason roster_departure_of(const roster *self, const player_key *key)
{
    return departures_reason(&self->departures, key);
}

bool roster_host_is_exclusive(const roster *self, net_host host, const player_key *key)
{
    return address_history_is_exclusive(&self->addresses, host, key);
}

bool roster_seat_waits_for(const roster *self, const player_key *key)
{
    for (uint32_t table = 0; table < world_layout(self->uses.world)->count; table++) {
        const game_state *game = world_game(self->uses.world, table);
        uint8_t seat = game_in_progress(game) ? game_seat_of(game, key) : SEAT_NONE;
        if (seat != SEAT_NONE && game->seats[seat].slot == SLOT_NONE && !game->seats[seat].stood_up)
            return true;
    }
    return false;
}

roster_counts roster_count(const roster *self)
{
    roster_counts counts = self->counts;
    for (const avatar *a = self->avatars; a < self->avatars + self->slots_max; a++) {
        if (!a->entry.in_use)
            continue;
        counts.seated += a->entry.table != TABLE_NONE;
        counts.away +=
            !a->entry.guest && !a->member && ticks_away(self, a) <= self->uses.away_ticks;
    }
    counts.guests = self->guest_count;
    return counts;
}

void roster_tell(const roster *self, member_ref to, const room_message *message)
{
    if (roster_follow(self, to))
        broadcast_to_peer(self->uses.broadcast, to.peer, message);
}

/* Works out which tables the member is told of. */
static void update_following(roster *self, const member *m)
{
    uint8_t own = m->slot == SLOT_NONE ? TABLE_NONE : self->avatars[m->slot].entry.table;
    uint8_t viewed = m->watch.table != TABLE_NONE ? m->watch.table : own != TABLE_NONE ? own : 0;
    table_mask tables = {0};
    table_mask_add(&tables, own);
    table_mask_add(&tables, viewed);
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    for (uint32_t i = roster_guests_of(self, &m->identity.key, guests); i-- > 0;)
        table_mask_add(&tables, self->avatars[guests[i]].entry.table);
    if (m->watch.all_tables && (m->admin || m->role != ROLE_PLAYER))
        memset(&tables, 0xff, sizeof tables);
    announcer_follow(self->uses.announcer, m->peer, &tables);
    send_schedule_set_focus(self->uses.schedule, m->peer,
                            (table_focus){{viewed, own != TABLE_NONE ? own : viewed}});
}

void roster_set_watch(roster *self, const member *m, watch_message watch)
{
    self->members[m->peer]->watch = watch;
    update_following(self, m);
}

static room_message describe_slot(const roster *self, uint16_t slot)
{
    return (room_message){TELLS_ROSTER, .roster = {slot, self->announced[slot]}};
}

void roster_introduce(roster *self, const member *m)
{
    for (uint16_t slot = 0; slot < self->announced_slot_count; slot++) {
        if (!self->announced[slot].in_use)
            continue;
        room_message message = describe_slot(self, slot);
        broadcast_kept_to_peer(self->uses.broadcast, m->peer, &message, &self->described[slot]);
    }
    update_following(self, m);
}

_Static_assert(_Alignof(roster_entry) == 1, "entries have no padding, so memcmp compares them");

static bool entries_equal(const roster_entry *a, const roster_entry *b)
{
    return a->in_use || b->in_use ? memcmp(a, b, sizeof *a) == 0 : true;
}

static void adopt_slot(roster *self, uint16_t slot, const roster_entry *entry)
{
    avatar *a = &self->avatars[slot];
    assert(a->entry.in_use == entry->in_use);
    self->announced[slot] = *entry;
    kept_message_forget(&self->described[slot]);
    room_message message = describe_slot(self, slot);
    broadcast_to_all(self->uses.broadcast, &message);
    if (!entry->in_use)
        return;
    a->entry = *entry;
    if (a->member)
        self->members[a->member->peer]->identity = entry->player;
    const avatar *device = roster_avatar(self, roster_device_of(self, slot));
    if (device && device->member)
        update_following(self, device->member);
}

void roster_adopt_step(roster *self)
{
    const roster_entry *entries = world_roster(self->uses.world);
    uint16_t slot_count =
        (uint16_t)MAX(world_slot_count(self->uses.world), self->announced_slot_count);
    if (!self->has_new_avatars &&
        memcmp(entries, self->announced, slot_count * sizeof *entries) == 0)
        return;
    for (uint16_t slot = 0; slot < slot_count; slot++) {
        if (!entries_equal(&entries[slot], &self->announced[slot]) ||
            !entries_equal(&entries[slot], &self->avatars[slot].entry))
            adopt_slot(self, slot, &entries[slot]);
    }
    self->announced_slot_count = (uint16_t)world_slot_count(self->uses.world);
    self->has_new_avatars = false;
}

static void vacate_slot(roster *self, uint16_t slot)
{
    assert(self->avatars[slot].entry.in_use && !self->avatars[slot].member);
    self->guest_count -= self->avatars[slot].entry.guest;
    self->avatars[slot] = (avatar){0};
    command_queue_add(self->uses.commands, (command){.kind = COMMAND_LEAVE, .slot = slot});
}

static void remove_avatar(roster *self, uint16_t slot)
{
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    for (uint32_t i = roster_guests_of(self, &self->avatars[slot].entry.player.key, guests);
         i-- > 0;)
        vacate_slot(self, guests[i]);
    vacate_slot(self, slot);
}

/* Whether the avatar or one of its guests is at a table. */
static bool holds_a_seat(const roster *self, const avatar *a)
{
    if (a->entry.table != TABLE_NONE)
        return true;
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    for (uint32_t i = roster_guests_of(self, &a->entry.player.key, guests); i-- > 0;)
        if (self->avatars[guests[i]].entry.table != TABLE_NONE)
            return true;
    return false;
}

/* Of those who have been away for longer than `least_ticks`, the one away longest; or SLOT_NONE. */
static uint16_t find_longest_away(const roster *self, bool seated, uint32_t least_ticks)
{
    uint16_t found = SLOT_NONE;
    for (uint16_t slot = 0; slot < self->slots_max; slot++) {
        const avatar *a = &self->avatars[slot];
        if (ticks_away(self, a) > least_ticks && holds_a_seat(self, a) == seated) {
            least_ticks = ticks_away(self, a);
            found = slot;
        }
    }
    return found;
}

static uint16_t free_a_slot(roster *self)
{
    for (uint16_t slot = 0; slot < self->slots_max; slot++)
        if (!self->avatars[slot].entry.in_use)
            return slot;
    uint16_t slot = find_longest_away(self, false, PLACE_KEPT_TICKS);
    if (slot == SLOT_NONE)
        slot = find_longest_away(self, true, self->uses.away_ticks);
    if (slot != SLOT_NONE)
        remove_avatar(self, slot);
    return slot;
}

uint16_t roster_add_avatar(roster *self, const roster_entry *wanted)
{
    assert(roster_slot_of(self, &wanted->player.key) == SLOT_NONE);
    uint16_t slot = free_a_slot(self);
    if (slot == SLOT_NONE)
        return SLOT_NONE;
    roster_entry entry = *wanted;
    entry.in_use = true;
    entry.table = TABLE_NONE;
    self->avatars[slot] = (avatar){.entry = entry, .away_since_tick = now_tick(self)};

    command join = {COMMAND_JOIN, slot,
                    .join = {.player = entry.player, .guest = entry.guest, .owner = entry.owner}};
    command_queue_add(self->uses.commands, join);
    /* Whoever has chosen nothing keeps the look that the world finds rarest. */
    if (entry.look.figure != 0 || entry.look.colour != COLOUR_FROM_KEY)
        command_queue_add(self->uses.commands, (command){COMMAND_LOOK, slot, .look = entry.look});
    self->has_new_avatars = true;
    set_parked(self, slot, !entry.guest);
    self->guest_count += entry.guest;
    self->counts.joins++;
    return slot;
}

void roster_open(roster *self, const link_event *opened)
{
    assert(!self->members[opened->peer]);
    member *m = memory_zeroed(1, sizeof *m);
    *m = (member){.peer = opened->peer,
                  .serial = ++self->last_serial,
                  .identity.key = opened->key,
                  .host =
                      host_subscriber(link_peer_stats(self->uses.link, opened->peer).address.host),
                  .opened_tick = now_tick(self),
                  .version = opened->version,
                  .slot = SLOT_NONE,
                  .watch.table = TABLE_NONE};
    self->members[m->peer] = m;
    self->peer_end = MAX(self->peer_end, m->peer + 1);
}

void roster_admit(roster *self, const member *stranger, const hello_message *hello, bool admin,
                  const char *name)
{
    member *m = self->members[stranger->peer];
    assert(!m->admitted);
    m->admitted = true;
    m->admin = admin;
    m->role = hello->role;
    m->visit = hello->visit;
    text_copy(m->identity.name, NAME_BYTES, name);
    if (m->role == ROLE_PLAYER) {
        m->slot = roster_slot_of(self, &m->identity.key);
        assert(m->slot != SLOT_NONE && !self->avatars[m->slot].member);
        self->avatars[m->slot].member = m;
        self->avatars[m->slot].host = m->host;
        m->identity = self->avatars[m->slot].entry.player;
    }
    self->counts.by_role[m->role]++;
    address_history_note(&self->addresses, m->host, &m->identity.key);
    /* Nobody sees a console, and a lock does not keep it out, so it must not listen in. */
    broadcast_add(self->uses.broadcast, m->peer,
                  (listener_config){.version = m->version,
                                    .admin = admin,
                                    .hears_chat = admin || m->role != ROLE_CONSOLE});
    send_schedule_add(self->uses.schedule, m->peer, protocol_codec_for(m->version), m->role,
                      m->slot);
    if (m->role == ROLE_CONSOLE)
        return;
    departures_note(&self->departures, &m->identity.key, CLOSE_LEFT);
    log_info("%s has %s%s", m->identity.name, hello->returning ? "returned" : "joined",
             m->role == ROLE_SPECTATOR ? " to watch" : "");
}

void roster_enter_world(roster *self, const member *m, v3 viewpoint)
{
    send_schedule_start_snapshots(self->uses.schedule, m->peer, viewpoint);
    input_table_start(self->uses.inputs, m->peer, m->slot);
    if (m->slot != SLOT_NONE)
        set_parked(self, m->slot, false);
}

void roster_park_all(roster *self)
{
    for (uint16_t slot = 0; slot < self->slots_max; slot++)
        if (self->avatars[slot].entry.in_use && !self->avatars[slot].entry.guest)
            set_parked(self, slot, true);
    send_schedule_stop_all_snapshots(self->uses.schedule);
}

static void free_member(roster *self, peer_id peer)
{
    member *m = self->members[peer];
    if (m->admitted)
        self->counts.by_role[m->role]--;
    if (m->slot != SLOT_NONE) {
        self->avatars[m->slot].member = NULL;
        self->avatars[m->slot].away_since_tick = now_tick(self);
    }
    level_server_forget(self->uses.level_server, peer);
    broadcast_remove(self->uses.broadcast, peer);
    send_schedule_remove(self->uses.schedule, peer);
    self->members[peer] = NULL;
    free(m);
}

void roster_closed(roster *self, const member *m, close_reason reason)
{
    bool meant = reason == CLOSE_LEFT;
    if (m->admitted && m->role != ROLE_CONSOLE)
        log_info("%s has gone%s%s", m->identity.name, meant ? "" : ": ",
                 meant ? "" : close_reason_text(reason));
    if (m->admitted && m->role == ROLE_SPECTATOR && !meant)
        departures_note(&self->departures, &m->identity.key, CLOSE_LOST);

    uint16_t slot = m->slot;
    free_member(self, m->peer);
    if (slot == SLOT_NONE)
        return;
    input_table_stop(self->uses.inputs, slot);
    if (meant)
        remove_avatar(self, slot);
    else
        set_parked(self, slot, true);
}

void roster_dismiss(roster *self, const member *m, close_reason reason, const char *text)
{
    self->counts.dismissals[reason]++;
    link_close(self->uses.link, m->peer, reason, text);
    roster_closed(self, m, reason);
}

static void give_up_seat(roster *self, uint16_t slot)
{
    if (self->avatars[slot].entry.table != TABLE_NONE)
        command_queue_add(self->uses.commands, (command){.kind = COMMAND_STAND, .slot = slot});
}

void roster_expel(roster *self, const player_key *key, close_reason reason)
{
    uint16_t slot = roster_slot_of(self, key), guests[GUESTS_PER_DEVICE_MAX];
    for (uint32_t i = roster_guests_of(self, key, guests); i-- > 0;)
        give_up_seat(self, guests[i]);
    if (slot != SLOT_NONE)
        give_up_seat(self, slot);

    const member *m;
    for (peer_id at = 0; (m = roster_next(self, &at));)
        if (player_key_equal(&m->identity.key, key))
            roster_dismiss(self, m, reason, NULL);
    if (roster_avatar(self, slot))
        remove_avatar(self, slot);
    departures_note(&self->departures, key, reason);
}

void roster_shut_down(roster *self)
{
    const member *m;
    for (peer_id at = 0; (m = roster_next(self, &at));) {
        broadcast_send(self->uses.broadcast, m->peer, false);
        link_close(self->uses.link, m->peer, CLOSE_SHUTDOWN, NULL);
        free_member(self, m->peer);
    }
}

static void expire_strangers(roster *self)
{
    const member *m;
    for (peer_id at = 0; (m = roster_next(self, &at));)
        if (!m->admitted && now_tick(self) - m->opened_tick > HELLO_TICKS_MAX)
            roster_dismiss(self, m, CLOSE_SLOW_HANDSHAKE, NULL);
}

static void expire_avatars(roster *self)
{
    uint32_t expired = 0;
    for (uint16_t slot = 0; slot < self->slots_max && expired < EXPIRIES_AT_ONCE; slot++) {
        const avatar *a = &self->avatars[slot];
        if (ticks_away(self, a) > self->uses.away_ticks && !holds_a_seat(self, a)) {
            remove_avatar(self, slot);
            expired++;
        }
    }
}

void roster_expire(roster *self)
{
    for (uint32_t i = 0; i < EXPIRIES_AT_ONCE; i++) {
        peer_id stalled = broadcast_find_stalled(self->uses.broadcast);
        if (stalled == PEER_NONE)
            break;
        roster_dismiss(self, self->members[stalled], CLOSE_STALLED, NULL);
    }
    if (now_tick(self) % EXPIRY_PERIOD_TICKS != 0)
        return;
    expire_strangers(self);
    expire_avatars(self);
}
