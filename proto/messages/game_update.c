#include "proto/messages/message_coding.h"

/* Only a final has this many seats or more. The count itself follows. */
enum { MANY_SEATS = 127 };

static void seat_count_serialize(wire *w, uint8_t *count)
{
    uint8_t short_count = *count < MANY_SEATS ? *count : MANY_SEATS;
    wire_u8(w, &short_count, 0, MANY_SEATS);
    if (short_count == MANY_SEATS)
        wire_u8(w, count, MANY_SEATS, SEATS_MAX);
    else if (wire_reading(w))
        *count = short_count;
}

void game_update_serialize(wire *w, game_update *update)
{
    wire_bits(w, &update->tick, 32);
    seat_count_serialize(w, &update->seat_count);
    wire_u8(w, &update->turn, 0, SEAT_NONE);
    wire_u8(w, &update->champion, 0, SEAT_NONE);
    wire_require(w, update->turn < update->seat_count || update->turn == SEAT_NONE);
    wire_require(w, update->champion < update->seat_count || update->champion == SEAT_NONE);
    uint32_t sent = 0;
    for (uint8_t seat = 0; wire_ok(w) && seat < update->seat_count; seat++) {
        wire_bool(w, &update->seat_sent[seat]);
        sent += update->seat_sent[seat];
    }
    game_state_serialize(w, &update->rest);
    wire_require(w, update->rest.seat_count == sent &&
                        (update->rest.final || update->seat_count <= TABLE_SEATS_MAX));
}

static bool seat_equal(const game_seat *a, const game_seat *b)
{
    return player_key_equal(&a->player.key, &b->player.key) &&
           strcmp(a->player.name, b->player.name) == 0 && a->slot == b->slot &&
           a->stood_up == b->stood_up && a->in_round == b->in_round &&
           a->loses_turn == b->loses_turn && a->throws == b->throws &&
           memcmp(a->prizes, b->prizes, sizeof a->prizes) == 0 &&
           a->champion_order == b->champion_order && a->champion_rank == b->champion_rank &&
           memcmp(a->champion_faces, b->champion_faces, DICE_COUNT) == 0 &&
           a->from_table == b->from_table && a->tie_breaks == b->tie_breaks &&
           a->final_score == b->final_score;
}

void game_update_make(game_update *update, const game_state *known, const game_state *game,
                      uint32_t tick)
{
    *update = (game_update){.tick = tick,
                            .seat_count = game->seat_count,
                            .turn = game->turn,
                            .champion = game->champion,
                            .rest = *game};
    game_state *rest = &update->rest;
    /* A seat has more fields in a final. */
    known = known && known->final == game->final ? known : NULL;
    rest->seat_count = 0;
    rest->turn = rest->champion = SEAT_NONE;
    for (uint8_t seat = 0; seat < game->seat_count; seat++) {
        update->seat_sent[seat] = !known || seat >= known->seat_count ||
                                  !seat_equal(&known->seats[seat], &game->seats[seat]);
        if (update->seat_sent[seat])
            rest->seats[rest->seat_count++] = game->seats[seat];
    }
}

bool game_update_apply(const game_update *update, game_state *game)
{
    game_state next = update->rest;
    uint8_t taken = 0;
    for (uint8_t seat = 0; seat < update->seat_count; seat++) {
        if (!update->seat_sent[seat] && seat >= game->seat_count)
            return false;
        next.seats[seat] =
            update->seat_sent[seat] ? update->rest.seats[taken++] : game->seats[seat];
    }
    next.seat_count = update->seat_count;
    next.turn = update->turn;
    next.champion = update->champion;
    *game = next;
    return true;
}
