/* A real room and sessions on the fake network, with a record of what was true on each tick. */
#pragma once

#include "client/session/session.h"
#include "common/math/random.h"
#include "proto/secure/invite.h"
#include "server/room/room.h"
#include "tests/support/fake_network.h"

enum { RIG_SLICES = 4 /* of each tick, in which clients take their frames */, TRUTH_TICKS = 256 };

#define RIG_TOKEN "open sesame"
/* 150 ms round trip on average, with 30 ms of jitter and 5% loss each way. */
#define POOR_LINE ((fake_line){.delay_ms = 60, .jitter_ms = 30, .loss = 0.05f})

typedef struct room_rig room_rig;
typedef struct rig_client rig_client;

typedef void rig_client_hook(room_rig *rig, rig_client *c);

struct rig_client {
    session *session; /* NULL once gone */
    transport *transport;
    key_pair keys;
    uint32_t index;
    uint32_t frame_slices; /* between its frames; 0 stops it */
    rig_client_hook *before_frame, *after_frame;
    void *notes; /* the test's */

    character_input input;
    uint32_t next_turn_tick, next_throw_tick;
    int32_t turn_rate;
    bool has_picture;
    room_picture picture;
    uint32_t event_counts[EVENT_KIND_COUNT];
    room_event last_events[EVENT_KIND_COUNT];
    void (*on_event)(room_rig *rig, rig_client *c, const room_event *event);
};

typedef struct {
    uint64_t seed;
    uint32_t players_max; /* 0 selects 16 */
    uint32_t tables;      /* 0 selects one. Any other makes the default level the built-in one */
    loaded_level *level;  /* taken over; NULL selects flat_level(200, 0) */
    room_config room;     /* the rig supplies the world, link, level server and token */
    bool witnessed;       /* throws take fresh shares from the clients, and so do not repeat */
    void (*adjust)(world_config *config);
} room_rig_config;

struct room_rig {
    room_rig_config config;
    random_state random;
    fake_network *network;
    level_cache *levels;
    key_pair room_keys;

    transport *transport;
    link_hub *link;
    level_server *level_server;
    world *world;
    room *room;                        /* NULL while the host is down */
    view_snapshot *truth[TRUTH_TICKS]; /* by tick, in a ring */

    rig_client **clients;
    uint32_t client_count;
    uint64_t slices;
};

/* A flat square with the table in the middle, and spawns round it or on a grid this far apart. */
loaded_level *flat_level(float width_m, float spawn_spacing_m);

room_rig *room_rig_create(room_rig_config config);
void room_rig_destroy(room_rig *rig);
uint64_t room_rig_now_ns(const room_rig *rig);

/* As after kill -9: nobody is told. Resuming starts a new room on a saved state of the world. */
void room_rig_kill_host(room_rig *rig);
void room_rig_resume_host(room_rig *rig, const byte_buffer *saved);
void room_rig_resume_world(room_rig *rig, world *resumed, loaded_level *its_level); /* takes both */
/* Starts the room again on the same world, with rig->config.room as it now is. */
void room_rig_reopen(room_rig *rig);

/* The rig supplies the address, the transport and the levels, and a key if none is given. Each
 * client has an address of its own unless `host` names one. */
rig_client *room_rig_connect_from(room_rig *rig, session_config config, fake_line line,
                                  uint32_t host);
rig_client *room_rig_connect(room_rig *rig, session_config config, fake_line line);
/* On a perfect line, and waits until it is live or has failed. */
rig_client *room_rig_join(room_rig *rig, session_config config);
void rig_client_leave(rig_client *c);

void room_rig_tick(room_rig *rig);
void room_rig_run(room_rig *rig, float seconds);
#define room_rig_run_until(rig, seconds, condition)                     \
    for (uint32_t tick_ = 0; !(condition); tick_++, room_rig_tick(rig)) \
    check(tick_ < (seconds)*TICK_HZ, "never: %s", #condition)
/* Until every client is live or has failed. False if that takes more than a minute. */
bool room_rig_settle(room_rig *rig);
/* Both wait for the answer. */
request_answer room_rig_ask(room_rig *rig, rig_client *c, const request_message *request);
request_answer room_rig_request(room_rig *rig, rig_client *c, request_kind kind, const char *text);

const session_status *client_status(const rig_client *c);
const view_snapshot *room_rig_truth(const room_rig *rig, uint32_t tick);
player_pose room_rig_true_pose(const room_rig *rig, const rig_client *c);

/* Hooks. A wanderer never stops: it runs, walks, steers as with a mouse, and turns sharply. */
void client_wanders(room_rig *rig, rig_client *c);
void client_walks_to_bowl(room_rig *rig, rig_client *c);
/* Throws on its turn, and on those of its guests at the tables that it follows. */
void client_takes_turns(room_rig *rig, rig_client *c);
