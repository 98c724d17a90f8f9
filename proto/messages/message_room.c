#include "proto/messages/message.h"

enum { LENGTH_BYTES = 2, BODY_BYTES_MAX = GAME_STATE_BYTES_MAX + 32 };

#define DIE_SIZE_LEAST_M 0.001f
#define DIE_SIZE_MOST_M 10.0f
#define DISTANCE_MOST_M 1e7f

const char *const member_standing_ids[] = {"playing",    "loading", "away",
                                           "spectating", "banned",  NULL};

static void welcome_serialize(wire *w, welcome_message *welcome)
{
    wire_bits(w, &welcome->tick, 32);
    player_slot_serialize(w, &welcome->slot);
    wire_uint(w, &welcome->players_max, 0, PLAYERS_MAX);
    wire_bool(w, &welcome->admin);
    wire_bool(w, &welcome->locked);
    wire_text(w, welcome->room_name, NAME_BYTES);
    wire_text(w, welcome->name, NAME_BYTES);
}

/* A count of 32-bit words and then the words, so that another client can skip what it has no use
 * for. */
static void words_serialize(wire *w, void *words, size_t size)
{
    uint32_t count = (uint32_t)(size / 4);
    wire_bits(w, &count, 8);
    wire_require(w, count == size / 4);
    wire_bytes(w, words, size);
}

static void setup_serialize(wire *w, setup_message *setup)
{
    view_setup *view = &setup->view;
    wire_bits(w, &view->epoch, 32);
    wire_bytes(w, view->level.bytes, LEVEL_HASH_BYTES);
    wire_bytes(w, view->die_model.bytes, LEVEL_HASH_BYTES);
    wire_bits(w, &setup->triangles, 32);
    wire_float(w, &view->die_size_m, DIE_SIZE_MOST_M);
    wire_float(w, &view->bowl_reach_m, DISTANCE_MOST_M);
    words_serialize(w, &view->bowl, sizeof view->bowl);
    words_serialize(w, &view->character, sizeof view->character);
    wire_require(w, view->die_size_m >= DIE_SIZE_LEAST_M && bowl_site_valid(&view->bowl) &&
                        character_config_valid(&view->character));
}

static void roster_serialize(wire *w, roster_message *roster)
{
    wire_u16(w, &roster->slot, 0, PLAYERS_MAX - 1);
    wire_bool(w, &roster->entry.in_use);
    if (roster->entry.in_use)
        player_identity_serialize(w, &roster->entry.player);
}

static void game_update_serialize(wire *w, game_update *update)
{
    wire_bits(w, &update->tick, 32);
    wire_u8(w, &update->seat_count, 0, TABLE_SEATS_MAX);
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
    wire_require(w, update->rest.seat_count == sent);
}

static void member_serialize(wire *w, member_info *member)
{
    player_identity_serialize(w, &member->player);
    player_slot_serialize(w, &member->slot);
    wire_u8(w, &member->standing, 0, MEMBER_STANDING_COUNT - 1);
    wire_bool(w, &member->admin);
    wire_bool(w, &member->muted);
    wire_u16(w, &member->round_trip_ms, 0, UINT16_MAX);
    wire_float(w, &member->feet.x, DISTANCE_MOST_M);
    wire_float(w, &member->feet.y, DISTANCE_MOST_M);
    wire_float(w, &member->feet.z, DISTANCE_MOST_M);
}

static void answer_serialize(wire *w, request_answer *answer)
{
    wire_bits(w, &answer->request, 32);
    wire_bool(w, &answer->ok);
    wire_text(w, answer->text, CHAT_BYTES);
}

static bool room_message_serialize(wire *w, room_message *message)
{
    wire_u8(w, &message->kind, 0, UINT8_MAX);
    switch (message->kind) {
    case TELLS_WELCOME:
        welcome_serialize(w, &message->welcome);
        break;
    case TELLS_SETUP:
        setup_serialize(w, &message->setup);
        break;
    case TELLS_ROSTER:
        roster_serialize(w, &message->roster);
        break;
    case TELLS_GAME:
        game_update_serialize(w, message->game);
        break;
    case TELLS_EVENT:
        room_event_serialize(w, &message->event);
        break;
    case TELLS_LOCK:
        wire_bool(w, &message->locked);
        break;
    case TELLS_MEMBER:
        member_serialize(w, &message->member);
        break;
    case TELLS_ANSWER:
        answer_serialize(w, &message->answer);
        break;
    default:
        return false;
    }
    return wire_finish(w);
}

bool room_message_append(byte_buffer *packet, const room_message *message)
{
    uint8_t body[BODY_BYTES_MAX];
    room_message copy = *message;
    wire w = wire_writer(body, sizeof body);
    if (!room_message_serialize(&w, &copy))
        return false;
    uint16_t length = (uint16_t)wire_size(&w);
    bytes_append(packet, &length, LENGTH_BYTES);
    bytes_append(packet, body, length);
    return true;
}

size_t room_message_size(const uint8_t *data)
{
    return LENGTH_BYTES + (size_t)(data[0] | data[1] << 8);
}

bool room_message_next(const uint8_t *data, size_t size, size_t *at, room_message *message,
                       game_update *game)
{
    if (size - *at <= LENGTH_BYTES)
        return false;
    size_t whole = room_message_size(data + *at);
    if (whole == LENGTH_BYTES || whole > size - *at)
        return false;
    const uint8_t *body = data + *at + LENGTH_BYTES;
    *at += whole;

    memset(message, 0, sizeof *message);
    if (body[0] >= TELLS_KIND_COUNT) {
        message->kind = TELLS_KIND_COUNT;
        return true;
    }
    if (body[0] == TELLS_GAME)
        message->game = memset(game, 0, sizeof *game);
    wire w = wire_reader(body, whole - LENGTH_BYTES);
    return room_message_serialize(&w, message);
}

static bool seat_equal(const game_seat *a, const game_seat *b)
{
    return player_key_equal(&a->player.key, &b->player.key) &&
           strcmp(a->player.name, b->player.name) == 0 && a->slot == b->slot &&
           a->stood_up == b->stood_up && a->in_round == b->in_round &&
           a->loses_turn == b->loses_turn && a->throws == b->throws &&
           memcmp(a->prizes, b->prizes, sizeof a->prizes) == 0 &&
           a->champion_order == b->champion_order && a->champion_rank == b->champion_rank &&
           memcmp(a->champion_faces, b->champion_faces, DICE_COUNT) == 0;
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
