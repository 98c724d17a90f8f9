#include "server/room/roster/admission.h"

#include "common/base/memory.h"
#include "server/room/roster/names.h"

#include <stdlib.h>

#define ADMITTED CLOSE_REASON_COUNT

struct admission {
    admission_config uses;
    uint32_t name_serial;
};

typedef struct {
    const member *stranger;
    const hello_message *hello;
    const member *replaced; /* the key's earlier connection, or NULL */
    bool has_seat_code, admin;
    player_identity identity;
} applicant;

admission *admission_create(const admission_config *config)
{
    admission *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    return self;
}

void admission_destroy(admission *self)
{
    free(self);
}

/* Consoles replace nothing, and are never replaced. */
static const member *find_replaced(const roster *people, const player_key *key, client_role role)
{
    const member *m;
    for (peer_id at = 0; role != ROLE_CONSOLE && (m = roster_next(people, &at));)
        if (m->admitted && m->role == role && player_key_equal(&m->identity.key, key))
            return m;
    return NULL;
}

/* Sets who->admin too. */
static close_reason check_right_to_enter(admission *self, applicant *who, uint64_t now_ns)
{
    static const close_reason refusals[] = {[AUTH_WRONG_PASSWORD] = CLOSE_WRONG_PASSWORD,
                                            [AUTH_WRONG_TOKEN] = CLOSE_WRONG_TOKEN,
                                            [AUTH_TOO_MANY_GUESSES] = CLOSE_TOO_MANY_GUESSES};
    const hello_message *hello = who->hello;
    const player_key *key = &who->identity.key;
    close_reason departure = roster_departure_of(self->uses.roster, key);
    bool known = who->replaced || roster_slot_of(self->uses.roster, key) != SLOT_NONE ||
                 departure == CLOSE_LOST || roster_seat_waits_for(self->uses.roster, key);

    auth_verdict verdict = auth_check(self->uses.auth, hello, who->stranger->host, known, now_ns);
    if (verdict != AUTH_ORDINARY && verdict != AUTH_ADMIN)
        return refusals[verdict];
    who->admin = verdict == AUTH_ADMIN;
    /* A client that comes back by itself may have missed the message that dismissed it. */
    if (hello->returning && who->replaced && who->replaced->visit != hello->visit)
        return CLOSE_REPLACED;
    if (hello->returning && (departure == CLOSE_KICKED || departure == CLOSE_REPLACED))
        return departure;
    if (who->admin)
        return ADMITTED;
    const ban_list *bans = moderation_list(self->uses.moderation, LIST_BANS);
    if (ban_list_has_key(bans, key) || (!known && ban_list_has_host(bans, who->stranger->host)))
        return CLOSE_BANNED;
    bool shut_out = moderation_is_locked(self->uses.moderation) && hello->role != ROLE_CONSOLE;
    return shut_out && !known && !who->has_seat_code ? CLOSE_LOCKED : ADMITTED;
}

/* Idle consoles must not shut out the administrators, so the oldest without a token gives way. */
static bool claim_console(roster *people)
{
    if (roster_count(people).by_role[ROLE_CONSOLE] < CONSOLES_MAX)
        return true;
    const member *m, *oldest = NULL;
    for (peer_id at = 0; (m = roster_next(people, &at));)
        if (m->admitted && m->role == ROLE_CONSOLE && !m->admin &&
            (!oldest || m->serial < oldest->serial))
            oldest = m;
    if (oldest)
        roster_dismiss(people, oldest, CLOSE_OTHER, "the room needed this connection's place");
    return oldest != NULL;
}

typedef struct {
    const admission_config *uses;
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
    const roster *people = claim->uses->roster;
    for (uint16_t slot = 0; slot < roster_slots_max(people); slot++) {
        const avatar *a = roster_avatar(people, slot);
        if (a && holds_name(&a->entry.player, claim, name))
            return true;
    }
    const member *m;
    for (peer_id at = 0; (m = roster_next(people, &at));)
        if (m->role == ROLE_SPECTATOR && holds_name(&m->identity, claim, name))
            return true;
    for (uint32_t table = 0; table < world_layout(claim->uses->world)->count; table++) {
        const game_state *game = world_game(claim->uses->world, table);
        for (const game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++)
            if (seat->slot == SLOT_NONE && holds_name(&seat->player, claim, name))
                return true;
    }
    return false;
}

void admission_give_name(admission *self, player_identity *identity, const char *wanted)
{
    name_claim claim = {&self->uses, &identity->key};
    name_make_unique(identity->name, wanted, &self->name_serial, is_name_taken, &claim);
}

static bool claim_place(admission *self, applicant *who)
{
    roster *people = self->uses.roster;
    client_role role = who->hello->role;
    if (role == ROLE_CONSOLE)
        return claim_console(people);
    if (role == ROLE_PLAYER && roster_slot_of(people, &who->identity.key) != SLOT_NONE)
        return true;
    admission_give_name(self, &who->identity, who->hello->name);
    if (role == ROLE_PLAYER)
        return roster_add_avatar(people, &(roster_entry){.player = who->identity,
                                                         .look = who->hello->look}) != SLOT_NONE;
    return roster_count(people).by_role[ROLE_SPECTATOR] < self->uses.spectators_max;
}

static bool dismiss_if_outdated(admission *self, const member *m)
{
    if (protocol_codec_for(m->version)->supports_layout(world_layout(self->uses.world)))
        return false;
    roster_dismiss(self->uses.roster, m, CLOSE_VERSION,
                   "this room's tables need a newer Moonroom: update it, or join from a browser");
    return true;
}

void admission_dismiss_outdated(admission *self)
{
    const member *m;
    for (peer_id at = 0; (m = roster_next(self->uses.roster, &at));)
        dismiss_if_outdated(self, m);
}

bool admission_consider(admission *self, const member *stranger, const hello_message *hello,
                        bool has_seat_code, uint64_t now_ns)
{
    if (dismiss_if_outdated(self, stranger))
        return false;
    roster *people = self->uses.roster;
    applicant who = {.stranger = stranger,
                     .hello = hello,
                     .has_seat_code = has_seat_code,
                     .replaced = find_replaced(people, &stranger->identity.key, hello->role),
                     .identity.key = stranger->identity.key};
    close_reason reason = check_right_to_enter(self, &who, now_ns);
    if (reason == ADMITTED && who.replaced)
        roster_dismiss(people, who.replaced, CLOSE_REPLACED, NULL);
    if (reason == ADMITTED && !claim_place(self, &who))
        reason = CLOSE_FULL;

    if (reason == ADMITTED)
        roster_admit(people, stranger, hello, who.admin, who.identity.name);
    else
        roster_dismiss(people, stranger, reason, NULL);
    return reason == ADMITTED;
}
