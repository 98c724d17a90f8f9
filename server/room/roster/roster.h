/* Who is in the room: a member for each connection, and an avatar for each slot of the world. The
 * roster tells the world, and the parts that keep something for each peer, as they come and go. */
#pragma once

#include "server/room/input/command_queue.h"
#include "server/room/levels/level_server.h"
#include "server/room/replication/announcer.h"
#include "server/room/replication/send_schedule.h"

typedef struct roster roster;

/* A connection. It is a stranger until its hello has been accepted. */
typedef struct {
    peer_id peer;
    uint64_t serial;  /* rises with each connection */
    uint32_t version; /* of the protocol */
    player_identity identity;
    net_host host; /* a host_subscriber */
    uint32_t opened_tick;

    bool admitted, admin;
    client_role role;
    uint64_t visit;
    uint16_t slot; /* SLOT_NONE unless a player */
    watch_message watch;
} member;

/* Names a member who may have gone since. */
typedef struct {
    peer_id peer;
    uint64_t serial;
} member_ref;

/* A slot of the world, as it will be once the commands that are queued have run. */
typedef struct {
    roster_entry entry; /* but its table is as of the last step */
    bool parked;
    const member *member; /* NULL while away, and for a guest */
    net_host host;        /* when last connected */
    uint32_t away_since_tick;
} avatar;

/* Pointers are borrowed. */
typedef struct {
    const world *world; /* players already in it are parked, and may return by key */
    link_hub *link;
    level_server *level_server;
    command_queue *commands;
    input_table *inputs;
    broadcast *broadcast;
    announcer *announcer;
    send_schedule *schedule;
    uint32_t away_ticks; /* how long an avatar waits for its player, unless it is seated */
} roster_config;

typedef struct {
    uint32_t by_role[ROLE_COUNT];
    uint32_t away; /* for less than away_ticks */
    uint32_t seated, guests;
    uint64_t joins;
    uint64_t dismissals[CLOSE_REASON_COUNT];
} roster_counts;

roster *roster_create(const roster_config *config);
void roster_destroy(roster *self);

const member *roster_member(const roster *self, peer_id peer);   /* or NULL */
const member *roster_follow(const roster *self, member_ref ref); /* NULL once gone */
/* The next member from the peer *at, or NULL. Members may be removed on the way:
 *   for (peer_id at = 0; (m = roster_next(roster, &at));) */
const member *roster_next(const roster *self, peer_id *at);
uint16_t roster_slots_max(const roster *self);
const avatar *roster_avatar(const roster *self, uint16_t slot);     /* NULL for a free slot */
uint16_t roster_slot_of(const roster *self, const player_key *key); /* or SLOT_NONE */
/* The slot of the device that acts for this avatar: its own, or a guest's owner's. */
uint16_t roster_device_of(const roster *self, uint16_t slot);
/* Returns how many guests the key owns. */
uint32_t roster_guests_of(const roster *self, const player_key *owner,
                          uint16_t slots[GUESTS_PER_DEVICE_MAX]);
/* Whether the avatar's device has been away for longer than away_ticks. */
bool roster_is_long_away(const roster *self, uint16_t slot);
/* Why the key was last disconnected, if it may not know that; otherwise CLOSE_LEFT. */
close_reason roster_departure_of(const roster *self, const player_key *key);
/* Whether the address is known to be that key's alone. */
bool roster_host_is_exclusive(const roster *self, net_host host, const player_key *key);
/* Whether the key has left the room in mid-game, and would get its seat back by joining. */
bool roster_seat_waits_for(const roster *self, const player_key *key);
roster_counts roster_count(const roster *self);

void roster_open(roster *self, const link_event *opened);
/* Adds an avatar, in a full room at the cost of someone who is away. Returns its slot, or
 * SLOT_NONE. It is parked, unless it is a guest. */
uint16_t roster_add_avatar(roster *self, const roster_entry *wanted);
/* A player's avatar must be there, and away. `name` is for a spectator. */
void roster_admit(roster *self, const member *stranger, const hello_message *hello, bool admin,
                  const char *name);
/* Sends the member every avatar, and the games that it follows. */
void roster_introduce(roster *self, const member *m);
void roster_set_watch(roster *self, const member *m, watch_message watch);
void roster_tell(const roster *self, member_ref to, const room_message *message); /* unless gone */
/* The member has the level: its snapshots start, and its avatar enters the world. */
void roster_enter_world(roster *self, const member *m, v3 viewpoint);
/* Everyone is out of the world until they have the next level. */
void roster_park_all(roster *self);

/* These free the member. `text` may be NULL. */
void roster_closed(roster *self, const member *m, close_reason reason);
void roster_dismiss(roster *self, const member *m, close_reason reason, const char *text);
/* Their guests go too. Their seats keep their prizes, but no longer wait for them. */
void roster_expel(roster *self, const player_key *key, close_reason reason);
/* Sends what waits for each member, and then that the room has closed. */
void roster_shut_down(roster *self);

/* Call after each step, before the games are announced: it announces what the step changed. */
void roster_adopt_step(roster *self);
/* Call before each step: it removes silent strangers, stalled clients, and avatars that wait in
 * vain. */
void roster_expire(roster *self);

static inline member_ref member_ref_of(const member *m)
{
    return (member_ref){m->peer, m->serial};
}
