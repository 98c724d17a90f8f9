/* What the room's own files share.
 *
 *   room.c            the tick
 *   room_admission.c  who gets in
 *   room_roster.c     members and avatars coming and going
 *   room_inbox.c      what members send
 *   room_requests.c   administration
 *   room_decisions.c  keeping bans, mutes and the lock on the disk
 *   room_news.c       what members are told, apart from snapshots
 *   room_turns.c      when each is sent its snapshot and its news */
#pragma once

#include "common/platform/background_job.h"
#include "common/platform/log.h"
#include "server/room/input/input_buffer.h"
#include "server/room/members/door_lock.h"
#include "server/room/members/gate.h"
#include "server/room/members/outbox.h"
#include "server/room/members/sanctions.h"
#include "server/room/replication/snapshot_sender.h"
#include "server/room/room.h"

enum { CONSOLES_MAX = 16, DEPARTURES_KEPT = 128, GAME_ORDERS_MAX = 16, HELD_EVENTS_MAX = 256 };
enum { NEWS_BYTES_PER_TURN = 4096, DECISIONS_MAX = 64 };

/* A connection. It is a stranger until its hello has been accepted. */
typedef struct {
    peer_id peer;
    player_identity identity;
    net_host host;
    uint32_t opened_tick;

    bool admitted, admin;
    bool watching; /* has the level, and so is sent snapshots */
    client_role role;
    uint64_t visit;
    uint16_t slot; /* SLOT_NONE unless a player */
    v3 viewpoint;  /* a spectator's */

    outbox outbox;
    snapshot_sender *snapshot_sender; /* NULL for a console */
    input_buffer inputs;
    rate_limit chats, actions, requests;
} member;

/* A slot of the world, as it will be once the commands that are queued have run. */
typedef struct {
    bool in_use, parked;
    player_identity identity;
    member *member; /* NULL while away */
    net_host host;  /* when last connected */
    uint32_t away_since_tick;
    rate_limit respawns;
} avatar;

/* Someone who may not know that they have gone, and will try to return. */
typedef struct {
    player_key key;
    close_reason reason;
} departure;

/* An administrator's command to the game, which is answered after the step that runs it. */
typedef struct {
    member *asker; /* NULL once gone */
    uint32_t request;
    command_kind kind;
} game_order;

/* An administrator's change to a list or the lock, which is answered once it has been saved. */
typedef struct {
    member *asker; /* NULL once gone */
    uint32_t request;
    const sanctions *list; /* NULL for the lock */
    error_info words;
} decision;

/* The first is being saved. */
typedef struct {
    decision items[DECISIONS_MAX];
    uint32_t count;
    bool synchronous;

    background_job saving; /* it has what follows, where `door` and `list` are copies */
    bool of_door, saved;
    door_lock door;
    sanctions list;
    error_info problem;
} decision_queue;

/* From a throw's result until the recorder has written it, the game's news waits here. */
typedef struct {
    bool active;
    uint32_t result_tick;
    uint64_t deadline_ns;
    room_event *events;
    uint32_t event_count;
} news_hold;

struct room {
    world *world;
    link_hub *link;
    level_server *level_server;
    recorder *recorder;
    loaded_level *level, *die_model;
    throw_source throws;
    char name[NAME_BYTES];
    uint32_t spectators_max, away_ticks;
    uint64_t now_ns;

    gate gate;
    door_lock door;
    sanctions bans, mutes;
    decision_queue decisions;
    departure departures[DEPARTURES_KEPT];
    uint32_t departure_count, name_serial;

    member **members;    /* by peer; NULL where there is none */
    uint32_t peer_count; /* none from here on */
    uint32_t role_counts[ROLE_COUNT];
    avatar *avatars; /* by slot */
    uint16_t players_max;

    command *commands; /* for the next frame */
    uint32_t command_count;
    character_input *inputs;
    game_order orders[GAME_ORDERS_MAX];
    uint32_t order_count;

    setup_message setup;
    view_snapshot *view;
    snapshot_history poses;
    game_state announced_game;
    news_hold hold;
    bool recorder_in_trouble;
    rate_limit all_chats, listings, disk_warnings;
    byte_buffer scratch;
    room_stats totals;
};

/* room.c */
void room_command(room *r, command next);

/* room_admission.c */
void admission_consider(room *r, member *stranger, const hello_message *hello);

/* room_roster.c. The three that end a connection free its member. */
void roster_adopt_world(room *r);
void roster_open(room *r, peer_id peer, const player_key *key);
void roster_closed(room *r, member *m, close_reason reason);
void roster_dismiss(room *r, member *m, close_reason reason, const char *text);
void roster_expel(room *r, const player_key *key, close_reason reason); /* avatar and all */
void roster_free_member(room *r, member *m);
void roster_add_avatar(room *r, uint16_t slot, const player_identity *identity);
void roster_remove_avatar(room *r, uint16_t slot);
void roster_set_parked(room *r, uint16_t slot, bool parked);
void roster_expire(room *r);
log_level roster_log_level(const room *r); /* for comings and goings, which a crowd makes dull */
uint16_t roster_slot_of(const room *r, const player_key *key);  /* or SLOT_NONE */
departure *roster_departure_of(room *r, const player_key *key); /* or NULL */

/* room_inbox.c */
void inbox_receive(room *r, member *m, const link_event *event);

/* room_requests.c */
void requests_handle(room *r, member *m, const request_message *request);
/* One order goes into each frame, so that a refusal can be matched to it. */
void requests_issue_order(room *r);
void requests_answer_order(room *r, world_events events);

/* room_decisions.c */
bool decisions_load(room *r, const room_config *config, error_info *error);
void decisions_keep(room *r, const decision *made); /* the queue must have space */
void decisions_step(room *r);
void decisions_finish(room *r); /* waits for the disk */

/* room_news.c */
void news_tell(room *r, member *m, const room_message *message);
void news_tell_all(room *r, const room_message *message);
void news_greet(room *r, member *m);
void news_notice(room *r, member *m, const char *text);
void news_answer(room *r, member *asker, uint32_t request, bool ok, const char *text);
/* Chat and notices, which everyone sees and the recording keeps. */
void news_speak(room *r, event_kind kind, const member *speaker, const char *text);
void news_after_step(room *r, world_events events);
void news_release(room *r);

/* room_turns.c */
void turns_send(room *r);
