/* What the session's own files share.
 *
 *   session.c           connecting, loading, and coming back
 *   session_identity.c  which key to use
 *   session_news.c      what the room tells, apart from snapshots
 *   session_orders.c    what the user asks of the room
 *   session_stream.c    snapshots in, inputs out, and the clocks
 *   session_picture.c   what to draw */
#pragma once

#include "client/session/level_transfer.h"
#include "client/session/live/baselines.h"
#include "client/session/live/dice_track.h"
#include "client/session/live/prediction.h"
#include "client/session/live/track.h"
#include "client/session/session.h"
#include "client/session/session_queue.h"
#include "proto/messages/codec.h"
#include "proto/wire/jitter_gauge.h"

typedef enum {
    PHASE_WAITING, /* to dial again */
    PHASE_DIALING,
    PHASE_GREETING, /* hello is sent, and the room's greeting has not ended */
    PHASE_FETCHING,
    PHASE_TUNING, /* snapshots are asked for, and the clock is not yet set */
    PHASE_LIVE,
    PHASE_FAILED,
} session_phase;

/* All that starts afresh with each connection and each level. */
typedef struct {
    baselines baselines;
    uint64_t heard_ns;
    uint32_t tick, period_ticks; /* of the newest snapshot */
    uint32_t timed_tick;         /* of the last that went into `down` */
    jitter_gauge down, up;
    uint32_t echoed_tick;
    float buffer_ticks;

    double input_clock; /* the room's tick whose input is due now */
    uint64_t input_clock_ns;
    uint32_t input_tick, sent_tick; /* the last that was sampled, and the last that was sent */
    uint64_t sent_ns;
    input_log inputs;

    double view_clock; /* the room's tick that is drawn now */
    uint64_t view_clock_ns;
    player_pose own_pose;
} stream;

/* What only a session that draws has. */
typedef struct {
    bool ready;
    uint64_t drawn_ns;
    table_prop *table;
    track *tracks; /* by slot */
    size_t track_capacity;
    dice_track dice;
    prediction prediction;
    view_snapshot poses;
    game_state game; /* as of the tick that is drawn */
} display;

typedef struct {
    member_info *items;
    size_t count, capacity;
} member_list;

typedef struct {
    uint32_t number;
    request_kind kind;
} open_request;

struct session {
    hello_message hello;
    bool light, no_predict, remembers_key;
    room_target target;
    int identity_lock; /* a descriptor, or -1 */
    transport *own_transport;
    level_cache *own_levels;
    link_hub *link;
    const protocol_codec *codec;
    level_transfer *level_transfer;

    session_phase phase;
    session_status status;
    peer_id peer;
    uint64_t now_ns;
    uint64_t phase_ns; /* when it began */
    uint64_t lost_ns;  /* when the connection was lost; 0 once it is live again */
    uint32_t attempts; /* since then, or since the start */

    bool has_setup;
    view_setup setup;
    loaded_level *level, *die_model;
    roster_entry *roster;
    size_t roster_count, roster_capacity;
    game_state game;
    bool game_unshown;
    uint32_t game_tick;
    queue events, answers;

    uint32_t requests_made, upload_request;
    queue requests_open;
    member_list members, members_arriving;

    character_input input;
    bool has_input, jump_waiting, has_viewpoint;
    v3 viewpoint;
    stream stream;
    display *display; /* NULL for a console or a light session */

    session_stats stats;
    uint64_t metered_ns;
    transport_traffic metered;
};

static inline bool session_admitted(const session *s)
{
    return s->phase >= PHASE_FETCHING && s->phase <= PHASE_LIVE;
}

/* session.c */
void session_enter(session *s, session_phase phase);
bool session_say(session *s, const client_message *message);
void session_take_setup(session *s, const setup_message *setup);

/* session_identity.c. The key is this session's until it closes `*lock`. */
bool identity_claim(key_pair *keys, int *lock, error_info *error);

/* session_news.c */
bool session_take_news(session *s, const uint8_t *data, size_t size);
void session_queue_event(session *s, const room_event *event);
void session_show_due_game(session *s);

/* session_orders.c */
void orders_take_answer(session *s, const request_answer *answer);
void orders_follow_upload(session *s);
/* Answers what the room now never will. An upload outlives a connection, unless it is the last. */
void orders_abandon(session *s, const char *why);

/* session_stream.c */
void stream_begin(session *s);
bool stream_take_snapshot(session *s, const uint8_t *data, size_t size);
void stream_update(session *s);
void stream_advance_view_clock(stream *flow, uint64_t now_ns);

/* session_picture.c */
void display_destroy(display *shown); /* accepts NULL */
void display_begin(session *s);
void display_add_pose(session *s, uint16_t slot, uint32_t tick, const player_pose *pose);
float display_correct(session *s, const snapshot_head *head, bool teleported); /* in metres */
