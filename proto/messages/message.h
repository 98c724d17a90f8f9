/* The reliable messages between a room and its clients; docs/protocol.md gives the bits. These
 * functions speak today's protocol. codec.h picks those of the version that a peer speaks.
 *
 * To add a message, give it a kind and a member of the union here. The compiler then names each
 * switch that lacks it: its coding in this folder, and for a client's message the room's inbox.c.
 * A client takes the room's messages in replica.c. Most features need only a new action or request:
 * see message_kinds.h. */
#pragma once

#include "common/base/bytes.h"
#include "common/model/event.h"
#include "common/model/view.h"
#include "common/witness/witness.h"
#include "proto/messages/message_kinds.h"

enum { CLIENT_MESSAGE_BYTES_MAX = 704, THROW_STRENGTH_STEPS = STRENGTH_FULL };

typedef enum {
    SAYS_HELLO,
    SAYS_READY, /* the level of this epoch is loaded, or the client will play without it */
    SAYS_CHAT,
    SAYS_ACTION,
    SAYS_REQUEST,
    /* Protocol 1 has none of those below. */
    SAYS_WATCH,
    SAYS_COMMIT, /* replaces the connection's commitment, which one challenge uses up */
    SAYS_REVEAL,
    SAYS_KIND_COUNT,
} client_message_kind;

/* Secrets are any bytes but zero, padded with zeros. */
typedef struct {
    uint8_t role;
    bool returning; /* this visit has been admitted before, and lost its connection */
    uint64_t visit; /* random, and the same each time that it returns */
    char name[NAME_BYTES];
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
    player_look look;                /* of a new avatar. Zero lets the room pick one that is rare */
    char seat_code[SEAT_CODE_BYTES]; /* if not empty, claims that seat, even in a locked room */
} hello_message;

/* A client follows the tables where it and its guests sit, and the one that it watches; failing all
 * those, the first. It gets their games, events, challenges and proofs. */
typedef struct {
    uint8_t table;   /* or TABLE_NONE */
    bool all_tables; /* follow every one: for administrators, spectators and consoles */
} watch_message;

typedef struct {
    uint8_t table;
    uint32_t serial; /* of the announcement */
    witness_share share;
    witness_commitment next;
} reveal_message;

typedef struct {
    uint8_t kind;
    union {
        hello_message hello;
        uint32_t epoch;
        char chat[CHAT_BYTES];
        action_message action;
        request_message request;
        watch_message watch;
        witness_commitment commitment;
        reveal_message reveal;
    };
} client_message;

/* One to a packet. Returns the size, or 0 if a field is out of range. */
size_t client_message_write(const client_message *message, uint8_t out[CLIENT_MESSAGE_BYTES_MAX]);
bool client_message_read(const uint8_t *data, size_t size, client_message *message);

typedef enum {
    TELLS_WELCOME,
    TELLS_SETUP, /* ends the greeting, and comes again with each epoch */
    TELLS_ROSTER,
    TELLS_GAME, /* whole when a client starts to follow the table, and then as it changes */
    TELLS_EVENT,
    TELLS_LOCK,
    TELLS_MEMBER,
    TELLS_ANSWER,
    /* Protocol 1 has none of those below. */
    TELLS_INFO,
    TELLS_LAYOUT, /* just before each setup */
    TELLS_SUMMARY,
    TELLS_CHALLENGE, /* after the game and the roster that decide its witnesses */
    TELLS_PROOF,     /* before the throw's EVENT_THROWN */
    TELLS_HEALTH,
    TELLS_KIND_COUNT, /* kinds from a later release are read as this, to be skipped */
} room_message_kind;

typedef struct {
    uint32_t tick;
    uint16_t slot;
    uint32_t players_max;
    bool admin, locked;
    char room_name[NAME_BYTES], name[NAME_BYTES];
} welcome_message;

typedef struct {
    view_setup view;
    uint32_t triangles;
} setup_message;

typedef struct {
    uint16_t slot;
    roster_entry entry;
} roster_message;

typedef struct {
    uint32_t tick;
    uint8_t table;
    table_summary summary;
} summary_message;

/* A game, less the seats that the receiver already has right. Its table is rest.table. */
typedef struct {
    uint32_t tick;
    uint8_t seat_count, turn, champion;
    bool seat_sent[SEATS_MAX];
    game_state rest; /* holds the seats that are sent, closed up, and no turn or champion */
} game_update;

/* The large parts are borrowed. */
typedef struct {
    uint8_t kind;
    union {
        welcome_message welcome;
        setup_message setup;
        roster_message roster;
        game_update *game;
        room_event event;
        bool locked;
        member_info member;
        request_answer answer;
        room_info *info;
        table_layout *layout;
        summary_message summary;
        throw_challenge *challenge;
        throw_proof *proof;
        room_health health;
    };
} room_message;

/* Where the large part of a message is read into. */
typedef union {
    game_update game;
    room_info info;
    table_layout layout;
    throw_challenge challenge;
    throw_proof proof;
} room_message_storage;

/* A packet holds one or more of these. False, with nothing added, if a field is out of range. */
bool room_message_append(byte_buffer *packet, const room_message *message);
/* The size of the whole message that starts at `data`, which room_message_append wrote. */
size_t room_message_size(const uint8_t *data);
/* Reads the message at *at, which is below `size`, and moves past it. */
bool room_message_next(const uint8_t *data, size_t size, size_t *at, room_message *message,
                       room_message_storage *storage);

/* `known` is what the receiver has, or NULL for nothing. */
void game_update_make(game_update *update, const game_state *known, const game_state *game,
                      uint32_t tick);
/* False, changing nothing, when the update leaves out a seat that `game` lacks. */
bool game_update_apply(const game_update *update, game_state *game);
