/* A listening link and its clients on a fake network, with a level server and level transfers if
 * asked for. It stands in for the room: every peer is admitted, and an uploaded level is served at
 * once. */
#pragma once

#include "client/session/transfer/level_transfer.h"
#include "server/room/levels/level_server.h"
#include "tests/support/fake_network.h"

enum { RIG_CLIENTS_MAX = 128, RIG_PEERS = RIG_CLIENTS_MAX + LINK_SPARE_PEERS };

#define RIG_TICK_NS (SECOND_NS / 60)
#define RIG_ROOM_ADDRESS (address_ipv4(0x0a000001, 7815))

/* What one end has seen of one connection. */
typedef struct {
    bool open, closed;
    player_key key;
    uint32_t version;
    close_reason reason;
    char text[LINK_TEXT_BYTES];
    uint32_t messages[CHANNEL_COUNT];
    uint64_t last_number[CHANNEL_COUNT]; /* the first eight bytes of the last message */
    bool out_of_order[CHANNEL_COUNT];
} rig_connection;

typedef struct {
    transport *transport;
    link_hub *link;
    key_pair keys;
    peer_id peer;
    rig_connection seen;
    level_transfer *level_transfer; /* optional; the rig frees it */
    bool frozen;                    /* it is not stepped */
    bool administrator;
} rig_client;

typedef struct {
    fake_network *network;
    transport *transport;
    link_hub *link;
    key_pair keys;
    level_server *level_server; /* optional; the rig frees it */
    loaded_level *served;
    uint32_t snapshot_bytes; /* sent to peer 0 on each tick, ahead of any file; 0 for none */
    uint64_t ticks;          /* with which each of those starts */
    rig_connection peers[RIG_PEERS];
    rig_client clients[RIG_CLIENTS_MAX];
    uint32_t client_count;
} link_rig;

link_rig *link_rig_create(uint64_t seed, uint32_t capacity);
link_rig *link_rig_create_with(uint64_t seed, uint32_t capacity, link_config config);
void link_rig_destroy(link_rig *rig);
rig_client *link_rig_add(link_rig *rig, uint32_t host, fake_line line);
void link_rig_connect(link_rig *rig, rig_client *client, const player_key *expected);
/* A client that has finished its handshake at both ends. */
rig_client *link_rig_join(link_rig *rig, fake_line line);
peer_id link_rig_peer_of(const link_rig *rig, const rig_client *client); /* its latest */
/* Attaches the client's level transfer to its connection, first making it if it has none. */
level_transfer *link_rig_attach(rig_client *client, level_cache *cache);
void link_rig_serve(link_rig *rig, loaded_level *served);
void link_rig_run(link_rig *rig, uint32_t ticks);

/* A floor, in a file of at least that size. Each seed gives another. */
byte_buffer link_rig_level(uint64_t seed, size_t size, bool has_spawn);
loaded_level *link_rig_loaded_level(uint64_t seed, size_t size);
