/* The reliable messages between a room and its clients; docs/protocol.md gives the bits. */
#pragma once

#include "common/base/bytes.h"
#include "common/model/event.h"
#include "common/model/view.h"
#include "proto/messages/message_kinds.h"

enum { CLIENT_MESSAGE_BYTES_MAX = 640, THROW_STRENGTH_STEPS = 1000 };

typedef enum {
    SAYS_HELLO,
    SAYS_READY, /* the level of this epoch is loaded */
    SAYS_CHAT,
    SAYS_ACTION,
    SAYS_REQUEST,
    SAYS_KIND_COUNT,
} client_message_kind;

/* Secrets are any bytes but zero, padded with zeros. */
typedef struct {
    uint8_t role;
    bool returning; /* this visit has been admitted before, and lost its connection */
    uint64_t visit; /* random, and the same each time that it returns */
    char name[NAME_BYTES];
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
} hello_message;

typedef struct {
    uint8_t kind;
    uint16_t strength; /* of a throw */
} action_message;

typedef struct {
    uint32_t number;
    uint8_t kind;
    char text[CHAT_BYTES];
} request_message;

typedef struct {
    uint8_t kind;
    union {
        hello_message hello;
        uint32_t epoch;
        char chat[CHAT_BYTES];
        action_message action;
        request_message request;
    };
} client_message;

/* One to a packet. Returns the size, or 0 if a field is out of range. */
size_t client_message_write(const client_message *message, uint8_t out[CLIENT_MESSAGE_BYTES_MAX]);
bool client_message_read(const uint8_t *data, size_t size, client_message *message);

typedef enum {
    TELLS_WELCOME,
    TELLS_SETUP, /* ends the greeting, and comes again with each level */
    TELLS_ROSTER,
    TELLS_GAME,
    TELLS_EVENT,
    TELLS_LOCK,
    TELLS_MEMBER,
    TELLS_ANSWER,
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

/* A game, less the seats that the receiver already has right. */
typedef struct {
    uint32_t tick;
    uint8_t seat_count, turn, champion;
    bool seat_sent[SEATS_MAX];
    game_state rest; /* holds the seats that are sent, closed up, and no turn or champion */
} game_update;

typedef struct {
    uint8_t kind;
    union {
        welcome_message welcome;
        setup_message setup;
        roster_message roster;
        game_update *game; /* borrowed, being large */
        room_event event;
        bool locked;
        member_info member;
        request_answer answer;
    };
} room_message;

/* A packet holds one or more of these. False, with nothing added, if a field is out of range. */
bool room_message_append(byte_buffer *packet, const room_message *message);
/* The size of the whole message that starts at `data`, which room_message_append wrote. */
size_t room_message_size(const uint8_t *data);
/* Reads the message at *at, which is below `size`, and moves past it. A game goes into `game`. */
bool room_message_next(const uint8_t *data, size_t size, size_t *at, room_message *message,
                       game_update *game);

/* `known` is what the receiver has, or NULL for nothing. */
void game_update_make(game_update *update, const game_state *known, const game_state *game,
                      uint32_t tick);
/* False, changing nothing, when the update leaves out a seat that `game` lacks. */
bool game_update_apply(const game_update *update, game_state *game);
