/* A hosted room: it turns what clients send into frames, steps the world, and tells each client
 * what it should know. It reads no clock and runs no loop; call room_tick 60 times a second.
 *
 *   inbox.c       what clients send, passed on to the parts below
 *   roster/       who is here, who gets in, guests and seat codes
 *   admin/        requests: moderation, orders to the world, the ledger and the recording
 *   input/        inputs and commands, on their way into a frame
 *   witness/      the shares that seed a throw
 *   replication/  snapshots, games, events and summaries, on their way to clients
 *   room_facts.c  the greeting, and what changes of it
 *   levels/       downloads and uploads */
#pragma once

#include "common/results/results.h"
#include "proto/messages/message_kinds.h"
#include "proto/secure/link.h"
#include "server/recording/recorder.h"
#include "server/room/levels/level_server.h"
#include "server/sim/throw_source.h"
#include "server/sim/world.h"

typedef struct room room;

/* Strings are copied and levels retained. All else is borrowed, and must outlive the room. */
typedef struct {
    world *world;               /* players already in it are parked, and may return by key */
    loaded_level *die_model;    /* NULL for the built-in die */
    link_hub *link;             /* listening, with at least room_connections_needed places */
    level_server *level_server; /* the room calls it from here on */
    recorder *recorder;         /* NULL records nothing */
    results *results;           /* the room adds to it; NULL starts one of its own */
    throw_source throws;
    bool predictable; /* `throws` came from a seed: they repeat, and have no witnesses */

    const char *name;        /* for a world whose settings have none; may be NULL */
    const char *password;    /* NULL or empty admits anyone */
    const char *admin_token; /* NULL or empty: nobody administers */
    const uint8_t *secret;   /* 32 bytes that seat codes derive from; NULL draws them */

    const char *data_dir; /* bans, mutes and the lock are kept here; may be NULL */
    const char *room_id;  /* tells it from other rooms there, and stays when it is resumed */
    bool resumed;         /* from a recording: its lock in data_dir still holds */

    /* Makes the built-in level for a number of tables, on another thread. A room that runs on that
     * level changes it with the tables. May be NULL. */
    loaded_level *(*builtin_level)(uint32_t tables, level_use use);
    uint64_t (*clock_ns)(void); /* only to measure world_ns and network_ns; may be NULL */
    bool synchronous;           /* starts no thread, for tests on a fake clock */
    uint32_t spectators_max;    /* 0 selects 64 */
    uint32_t away_s; /* how long a dropped player's avatar waits, unless seated; 0 selects 120 */
} room_config;

/* Counts only rise. */
typedef struct {
    uint32_t players;      /* connected, with an avatar */
    uint32_t players_away; /* for less than away_s */
    uint32_t guests;       /* with no device */
    uint32_t seated, tables;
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
    uint64_t results_unrecorded;   /* announced before they were on the disk */
    uint64_t world_ns, network_ns; /* spent in stepping and recording, and in all the rest */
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
void room_close(room *r);

/* The addresses that clients show to guests. Either may be empty. */
void room_set_links(room *r, const char *link, const char *invite);
/* Administrators are told when the cause changes. `text` says it in English. */
void room_set_overload(room *r, overload_cause cause, const char *text);

room_stats room_statistics(const room *r);
/* Rises when an administrator has changed the world's settings or the password. */
uint32_t room_setup_changes(const room *r);
const char *room_password(const room *r); /* empty for none */
bool room_close_requested(const room *r); /* by an administrator */
