/* A hosted room: it turns what clients send into frames, steps the world, and tells each client
 * what it should know. It reads no clock and runs no loop; call room_tick 60 times a second. */
#pragma once

#include "proto/messages/message_kinds.h"
#include "proto/secure/link.h"
#include "server/recording/recorder.h"
#include "server/room/levels/level_server.h"
#include "server/sim/throw_source.h"
#include "server/sim/world.h"

typedef struct room room;

/* Strings are copied and loaded levels retained. All else is borrowed, and must outlive the room.
 */
typedef struct {
    world *world;            /* players already in it are parked, and may return by key */
    loaded_level *die_model; /* NULL for the built-in die */
    link_hub *link;          /* listening, with at least room_connections_needed places */
    level_server
        *level_server;  /* the room calls it from here on, starting with level_server_serve */
    recorder *recorder; /* NULL records nothing */
    throw_source throws;
    const char *name;        /* NULL for "Moonroom" */
    const char *password;    /* NULL or empty admits anyone */
    const char *admin_token; /* NULL or empty: nobody administers */
    const char *data_dir;    /* bans, mutes and the lock are kept here; may be NULL */
    bool resumed;            /* from a recording: a lock in data_dir still holds */
    bool synchronous;        /* data_dir is written on this thread, for tests on a fake clock */
    uint32_t spectators_max; /* 0 selects 64 */
    uint32_t away_s;         /* how long a dropped player's avatar waits; 0 selects 120 */
} room_config;

/* Counts only rise. */
typedef struct {
    uint32_t players;      /* connected, with an avatar */
    uint32_t players_away; /* whose avatar waits for them */
    uint32_t players_max;
    uint32_t spectators, consoles;
    bool locked;

    uint64_t joins;
    uint64_t bytes_sent, bytes_received; /* IP and UDP headers included */
    uint64_t snapshots_sent;
    uint64_t inputs_late;      /* ticks that a player took without the input meant for them */
    uint64_t messages_dropped; /* for being over a rate limit */
    float loss;                /* of snapshots lately, 0 to 1: the mean over clients */
    float round_trip_s;        /* the mean over clients */
    uint64_t dismissals[CLOSE_REASON_COUNT]; /* clients refused or sent off, by cause */
    uint64_t throws[THROW_OUTCOME_COUNT];
    uint64_t results_unrecorded; /* announced before the recorder had written them */
} room_stats;

/* Players, spectators, consoles, and spare places from which to say "full". */
uint32_t room_connections_needed(uint32_t players_max, uint32_t spectators_max);

/* Fails on an unreadable list of bans or mutes, or a secret that is too long. */
room *room_create(const room_config *config, error_info *error);
/* Accepts NULL. Destroy the world first or straight after: the room may own its loaded level. */
void room_destroy(room *r);

/* Receives, steps the world once, records and sends. `now_ns` is monotonic. */
void room_tick(room *r, uint64_t now_ns);
/* Tells every client that the room has closed, so that none tries to come back. No tick follows:
 * poll and flush the link for a moment, while link_closing, to see it delivered. */
void room_close(room *r, uint64_t now_ns);

/* A notice to every administrator who is connected. */
void room_warn_admins(room *r, const char *text);
room_stats room_statistics(const room *r);
