#include "server/room/room_internal.h"

#include "server/room/members/names.h"

/* In a full room, a newcomer may take the place of someone who has been away this long. */
enum { PLACE_KEPT_TICKS = 15 * TICK_HZ };

#define ADMITTED CLOSE_REASON_COUNT

/* The connection that this one would replace. Consoles replace nothing, and are never replaced. */
static member *find_twin(const room *r, const member *stranger, client_role role)
{
    for (peer_id peer = 0; role != ROLE_CONSOLE && peer < r->peer_count; peer++) {
        member *m = r->members[peer];
        if (m && m->admitted && m->role == role &&
            player_key_equal(&m->identity.key, &stranger->identity.key))
            return m;
    }
    return NULL;
}

/* Sets stranger->admin too. */
static close_reason check_right_to_enter(room *r, member *stranger, const hello_message *hello,
                                         const member *twin)
{
    const player_key *key = &stranger->identity.key;
    const departure *gone = roster_departure_of(r, key);
    bool known =
        twin || roster_slot_of(r, key) != SLOT_NONE || (gone && gone->reason == CLOSE_LOST);

    switch (gate_check(&r->gate, hello, stranger->host, known, r->now_ns)) {
    case GATE_WRONG_PASSWORD:
        return CLOSE_WRONG_PASSWORD;
    case GATE_WRONG_TOKEN:
        return CLOSE_WRONG_TOKEN;
    case GATE_TOO_MANY_GUESSES:
        return CLOSE_TOO_MANY_GUESSES;
    case GATE_ADMIN:
        stranger->admin = true;
        break;
    case GATE_GUEST:
        break;
    }
    /* A client that comes back by itself may have missed the news that it was sent off. */
    if (hello->returning && twin && twin->visit != hello->visit)
        return CLOSE_REPLACED;
    if (hello->returning && gone && gone->reason == CLOSE_KICKED)
        return CLOSE_KICKED;
    if (stranger->admin)
        return ADMITTED;
    if (sanctions_has_key(&r->bans, key) ||
        (!known && sanctions_has_host(&r->bans, stranger->host)))
        return CLOSE_BANNED;
    return r->door.locked && !known && hello->role != ROLE_CONSOLE ? CLOSE_LOCKED : ADMITTED;
}

/* A free slot, made if need be at the cost of whoever has been away longest; or SLOT_NONE. */
static uint16_t claim_slot(room *r)
{
    uint16_t longest_away = SLOT_NONE;
    uint32_t longest_ticks = PLACE_KEPT_TICKS;
    for (uint16_t slot = 0; slot < r->players_max; slot++) {
        const avatar *a = &r->avatars[slot];
        if (!a->in_use)
            return slot;
        uint32_t away_ticks = a->member ? 0 : world_tick(r->world) - a->away_since_tick;
        if (away_ticks > longest_ticks) {
            longest_ticks = away_ticks;
            longest_away = slot;
        }
    }
    if (longest_away != SLOT_NONE)
        roster_remove_avatar(r, longest_away);
    return longest_away;
}

/* Idle consoles must not shut out the administrators, so the oldest guest's gives way. */
static bool claim_console(room *r)
{
    if (r->role_counts[ROLE_CONSOLE] < CONSOLES_MAX)
        return true;
    member *oldest = NULL;
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        member *m = r->members[peer];
        if (m && m->admitted && m->role == ROLE_CONSOLE && !m->admin &&
            (!oldest || m->opened_tick < oldest->opened_tick))
            oldest = m;
    }
    if (oldest)
        roster_dismiss(r, oldest, CLOSE_OTHER, "the room needed this connection's place");
    return oldest != NULL;
}

typedef struct {
    const room *room;
    const player_key *key;
} name_claim;

static bool holds_name(const player_identity *holder, const name_claim *claim, const char *name)
{
    return names_alike(holder->name, name) && !player_key_equal(&holder->key, claim->key);
}

/* A seat keeps its name, since the standings show it after its player has left. */
static bool is_name_taken(const void *context, const char *name)
{
    const name_claim *claim = context;
    const room *r = claim->room;
    for (uint32_t slot = 0; slot < r->players_max; slot++)
        if (r->avatars[slot].in_use && holds_name(&r->avatars[slot].identity, claim, name))
            return true;
    for (peer_id peer = 0; r->role_counts[ROLE_SPECTATOR] > 0 && peer < r->peer_count; peer++) {
        const member *m = r->members[peer];
        if (m && m->role == ROLE_SPECTATOR && holds_name(&m->identity, claim, name))
            return true;
    }
    const game_state *game = world_game(r->world);
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (holds_name(&game->seats[seat].player, claim, name))
            return true;
    return false;
}

static void give_name(room *r, member *m, const char *wanted)
{
    name_claim claim = {r, &m->identity.key};
    name_make_unique(m->identity.name, wanted, &r->name_serial, is_name_taken, &claim);
}

static bool claim_avatar(room *r, member *m, const char *name)
{
    uint16_t slot = roster_slot_of(r, &m->identity.key);
    if (slot == SLOT_NONE) {
        slot = claim_slot(r);
        if (slot == SLOT_NONE)
            return false;
        give_name(r, m, name);
        roster_add_avatar(r, slot, &m->identity);
    }
    r->avatars[slot].member = m;
    r->avatars[slot].host = m->host;
    m->identity = r->avatars[slot].identity;
    m->slot = slot;
    return true;
}

static bool claim_place(room *r, member *m, const hello_message *hello)
{
    if (hello->role == ROLE_PLAYER)
        return claim_avatar(r, m, hello->name);
    if (hello->role == ROLE_CONSOLE)
        return claim_console(r);
    give_name(r, m, hello->name);
    return r->role_counts[ROLE_SPECTATOR] < r->spectators_max;
}

static void admit(room *r, member *m, const hello_message *hello)
{
    m->admitted = true;
    m->role = hello->role;
    m->visit = hello->visit;
    r->role_counts[m->role]++;
    news_greet(r, m);
    if (m->role == ROLE_CONSOLE)
        return;

    m->snapshot_sender = snapshot_sender_create(r->players_max);
    departure *gone = roster_departure_of(r, &m->identity.key);
    if (gone)
        gone->reason = CLOSE_LEFT;
    log_write(roster_log_level(r), "%s has %s%s", m->identity.name,
              hello->returning ? "returned" : "joined",
              m->role == ROLE_SPECTATOR ? " to watch" : "");
}

void admission_consider(room *r, member *stranger, const hello_message *hello)
{
    member *twin = find_twin(r, stranger, hello->role);
    close_reason reason = check_right_to_enter(r, stranger, hello, twin);
    if (reason == ADMITTED && twin)
        roster_dismiss(r, twin, CLOSE_REPLACED, NULL);
    if (reason == ADMITTED && !claim_place(r, stranger, hello))
        reason = CLOSE_FULL;

    if (reason == ADMITTED)
        admit(r, stranger, hello);
    else
        roster_dismiss(r, stranger, reason, NULL);
}
