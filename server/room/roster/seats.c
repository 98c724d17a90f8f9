#include "server/room/roster/seats.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { CODE_DIGITS = 8, CODE_COUNT = 100000000, ABSENCE_PERIOD_TICKS = TICK_HZ };

typedef struct {
    player_key owner;
    uint8_t from_table;
} expected_move;

struct seats {
    seats_config uses;
    uint8_t code_key[crypto_shorthash_KEYBYTES], guest_key[crypto_generichash_KEYBYTES];
    expected_move *moves;
    size_t move_count, move_capacity;
};

seats *seats_create(const seats_config *config)
{
    seats *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    uint8_t drawn[SEAT_SECRET_BYTES];
    randombytes_buf(drawn, sizeof drawn);
    const uint8_t *secret = config->secret ? config->secret : drawn;
    crypto_kdf_derive_from_key(self->code_key, sizeof self->code_key, 1, "mr-seats", secret);
    crypto_kdf_derive_from_key(self->guest_key, sizeof self->guest_key, 2, "mr-seats", secret);
    return self;
}

void seats_destroy(seats *self)
{
    free(self->moves);
    free(self);
}

/* A champion who is called to the final is moved by no command, so their guests stay. */
void seats_note_frame(seats *self)
{
    const command_queue *queue = self->uses.commands;
    for (const command *next = queue->items; next < queue->items + queue->count; next++) {
        const avatar *a = roster_avatar(self->uses.roster, next->slot);
        if ((next->kind != COMMAND_SEAT && next->kind != COMMAND_SIT) || !a || a->entry.guest)
            continue;
        self->moves = memory_reserve(self->moves, &self->move_capacity, self->move_count + 1,
                                     sizeof *self->moves);
        self->moves[self->move_count++] = (expected_move){a->entry.player.key, a->entry.table};
    }
}

static void seat_guests(seats *self, expected_move move)
{
    const roster *people = self->uses.roster;
    const avatar *owner = roster_avatar(people, roster_slot_of(people, &move.owner));
    if (!owner || owner->entry.table == TABLE_NONE)
        return;
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    uint32_t count = roster_guests_of(people, &move.owner, guests);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t table = roster_avatar(people, guests[i])->entry.table;
        if (table != owner->entry.table && (table == move.from_table || table == TABLE_NONE))
            command_queue_add(self->uses.commands,
                              (command){COMMAND_SEAT, guests[i], owner->entry.table});
    }
}

/* Nobody has the secret half of such a key, so nobody can connect with it. */
static player_key free_guest_key(const seats *self, const player_key *owner, const char *name)
{
    struct {
        player_identity seed;
        uint32_t attempt;
    } input = {.seed.key = *owner};
    text_copy(input.seed.name, NAME_BYTES, name);
    for (player_key key;; input.attempt++) {
        crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)&input, sizeof input,
                           self->guest_key, sizeof self->guest_key);
        if (roster_slot_of(self->uses.roster, &key) == SLOT_NONE)
            return key;
    }
}

answer_code seats_add_guest(seats *self, uint16_t owner, const char *name, player_look look,
                            uint16_t *slot)
{
    const roster_entry *device = &roster_avatar(self->uses.roster, owner)->entry;
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    if (roster_guests_of(self->uses.roster, &device->player.key, guests) == GUESTS_PER_DEVICE_MAX)
        return ANSWER_TOO_MANY_GUESTS;
    roster_entry guest = {.player.key = free_guest_key(self, &device->player.key, name),
                          .look = look,
                          .guest = true,
                          .owner = device->player.key};
    admission_give_name(self->uses.admission, &guest.player, name);
    *slot = roster_add_avatar(self->uses.roster, &guest);
    if (*slot == SLOT_NONE)
        return ANSWER_ROOM_FULL;
    if (device->table != TABLE_NONE)
        command_queue_add(self->uses.commands, (command){COMMAND_SEAT, *slot, device->table});
    log_info("%s has joined as the guest of %s", guest.player.name, device->player.name);
    return ANSWER_DONE;
}

void seats_restore_guests(seats *self, uint16_t owner)
{
    const roster *people = self->uses.roster;
    const player_key *owner_key = &roster_avatar(people, owner)->entry.player.key;
    for (uint32_t table = 0; table < world_layout(self->uses.world)->count; table++) {
        const game_state *game = world_game(self->uses.world, table);
        for (const game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
            if (seat->slot != SLOT_NONE || seat->stood_up || !game_in_progress(game))
                continue;
            player_key key = free_guest_key(self, owner_key, seat->player.name);
            uint16_t slot;
            if (player_key_equal(&key, &seat->player.key))
                seats_add_guest(self, owner, seat->player.name, (player_look){0}, &slot);
        }
    }
}

static uint32_t code_number(const seats *self, const player_key *key)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, key->bytes, sizeof key->bytes, self->code_key);
    return (uint32_t)(load_u64(hash) % CODE_COUNT);
}

void seats_code_of(const seats *self, const player_key *key, char code[SEAT_CODE_BYTES])
{
    uint32_t number = code_number(self, key);
    snprintf(code, SEAT_CODE_BYTES, "%04u-%04u", number / 10000, number % 10000);
}

/* Only digits count, and a Chinese keyboard's full-width ones are digits too. */
static bool parse_code(const char *typed, uint32_t *number)
{
    enum { FULL_WIDTH_ZERO = 0xff10 };
    uint32_t digits = 0;
    *number = 0;
    for (size_t at = 0, size = strlen(typed); at < size;) {
        uint32_t c = utf8_next(typed, size, &at);
        uint32_t digit = c - (c >= FULL_WIDTH_ZERO ? FULL_WIDTH_ZERO : '0');
        if (digit <= 9 && digits++ < CODE_DIGITS)
            *number = *number * 10 + digit;
    }
    return digits == CODE_DIGITS;
}

typedef struct {
    uint32_t number;
    const player_key *found;
    bool ambiguous;
} code_search;

static void try_key(const seats *self, code_search *search, const player_key *key)
{
    if (code_number(self, key) != search->number)
        return;
    search->ambiguous |= search->found && !player_key_equal(search->found, key);
    search->found = key;
}

static void try_every_key(const seats *self, code_search *search)
{
    for (uint16_t slot = 0; slot < roster_slots_max(self->uses.roster); slot++) {
        const avatar *a = roster_avatar(self->uses.roster, slot);
        if (a)
            try_key(self, search, &a->entry.player.key);
    }
    for (uint32_t table = 0; table < world_layout(self->uses.world)->count; table++) {
        const game_state *game = world_game(self->uses.world, table);
        for (uint8_t seat = 0; seat < game->seat_count; seat++)
            try_key(self, search, &game->seats[seat].player.key);
    }
}

answer_code seats_find_code(seats *self, const char *typed, net_host host, uint64_t now_ns,
                            player_key *holder)
{
    code_search search = {0};
    if (!parse_code(typed, &search.number))
        return ANSWER_WRONG_CODE;
    if (!auth_may_guess(self->uses.auth, host, now_ns))
        return ANSWER_TOO_MANY_GUESSES;
    try_every_key(self, &search);
    if (!search.found) {
        auth_count_miss(self->uses.auth, host, now_ns);
        return ANSWER_WRONG_CODE;
    }
    *holder = *search.found;
    return search.ambiguous ? ANSWER_AMBIGUOUS : ANSWER_DONE;
}

static void throw_for(seats *self, uint16_t slot)
{
    command_queue_add(self->uses.commands,
                      (command){COMMAND_ASK_THROW, slot, .throw.strength = STRENGTH_FULL / 2});
}

/* A seat waits for its player without limit, so the others must not have to. */
static bool is_held_up_by_absence(const seats *self, const game_state *game)
{
    if (game->phase != GAME_PLAYING || game->turn == SEAT_NONE || game->rolling ||
        game->throw_waiting || (game->rules.turn_s > 0 && game->rules.timer_skips))
        return false;
    uint16_t slot = game->seats[game->turn].slot;
    if (!roster_avatar(self->uses.roster, slot) || !roster_is_long_away(self->uses.roster, slot))
        return false;
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (!roster_is_long_away(self->uses.roster, game->seats[seat].slot))
            return true;
    return false;
}

void seats_step(seats *self, world_events events)
{
    for (const room_event *event = events.items; event < events.items + events.count; event++) {
        if (event->kind == EVENT_THROW_WANTED)
            throw_for(self, event->slot);
        if (event->kind == EVENT_SEAT_TAKEN_OVER) {
            log_info("%s has moved to another device", event->name);
            roster_expel(self->uses.roster, &event->take_over.from, CLOSE_REPLACED);
        }
    }
    while (self->move_count > 0 && command_queue_takes_messages(self->uses.commands))
        seat_guests(self, self->moves[--self->move_count]);

    const world *w = self->uses.world;
    for (uint32_t table = world_tick(w) % ABSENCE_PERIOD_TICKS; table < world_layout(w)->count;
         table += ABSENCE_PERIOD_TICKS) {
        const game_state *game = world_game(w, table);
        if (is_held_up_by_absence(self, game))
            throw_for(self, game->seats[game->turn].slot);
    }
}
