/* A real room and sessions on the fake network, with a record of what was true on each tick. */
#pragma once

#include "client/session/session.h"
#include "common/math/random.h"
#include "server/room/room.h"
#include "tests/support/fake_network.h"

enum { PARTY_SLICES = 4 /* of each tick, in which guests take their frames */, TRUTH_TICKS = 256 };

#define PARTY_TOKEN "open sesame"
/* 150 ms round trip on average, with 30 ms of jitter and 5% loss each way. */
#define POOR_LINE ((fake_line){.delay_ms = 60, .jitter_ms = 30, .loss = 0.05f})

typedef struct party party;
typedef struct guest guest;

typedef void guest_habit(party *p, guest *g);

struct guest {
    session *session; /* NULL once gone */
    transport *transport;
    key_pair keys;
    uint32_t index;
    uint32_t frame_slices; /* between its frames; 0 stops it */
    guest_habit *before_frame, *after_frame;
    void *notes; /* the test's */

    character_input input;
    uint32_t next_turn_tick;
    int32_t turn_rate;
    bool has_picture;
    room_picture picture;
    uint32_t event_counts[EVENT_KIND_COUNT];
    room_event last_events[EVENT_KIND_COUNT];
    void (*on_event)(party *p, guest *g, const room_event *event);
};

typedef struct {
    uint64_t seed;
    uint32_t players_max; /* 0 selects 16 */
    loaded_level *level;  /* taken over; NULL selects party_field(200, 0) */
    room_config room;     /* the party supplies the world, link, level server and token */
    void (*adjust)(world_config *config);
} party_config;

struct party {
    party_config config;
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

    guest **guests;
    uint32_t guest_count;
    uint64_t slices;
};

/* A flat square with the table in the middle, and spawns round it or on a grid this far apart. */
loaded_level *party_field(float width_m, float spawn_spacing_m);

party *party_create(party_config config);
void party_destroy(party *p);
uint64_t party_now_ns(const party *p);

/* As after kill -9: nobody is told. Resuming starts a new room on a saved state of the world. */
void party_kill_host(party *p);
void party_resume_host(party *p, const byte_buffer *saved);
/* Starts the room again on the same world, with p->config.room as it now is. */
void party_reopen(party *p);

/* The party supplies the target, the transport and the levels, and a key if none is given. Each
 * guest has an address of its own unless `host` names one. */
guest *party_invite_from(party *p, session_config config, fake_line line, uint32_t host);
guest *party_invite(party *p, session_config config, fake_line line);
/* On a perfect line, and waits until it is live or has failed. */
guest *party_admit(party *p, session_config config);
void party_send_home(guest *g);

void party_tick(party *p);
void party_run(party *p, float seconds);
/* Until every guest is live or has failed. False if that takes more than a minute. */
bool party_settle(party *p);
request_answer party_ask(party *p, guest *g, request_kind kind, const char *text);

const session_status *guest_status(const guest *g);
const view_snapshot *party_truth(const party *p, uint32_t tick);
player_pose party_true_pose(const party *p, const guest *g);

/* Habits. A wanderer never stops: it runs, walks, steers as with a mouse, and turns sharply. */
void guest_wanders(party *p, guest *g);
void guest_walks_to_bowl(party *p, guest *g);
