#include "tests/support/link_rig.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "tests/support/sample_level.h"

#include <assert.h>
#include <stdlib.h>

link_rig *link_rig_create(uint64_t seed, uint32_t capacity)
{
    return link_rig_create_with(seed, capacity, (link_config){0});
}

link_rig *link_rig_create_with(uint64_t seed, uint32_t capacity, link_config config)
{
    link_rig *rig = memory_zeroed(1, sizeof *rig);
    rig->network = fake_network_create(seed);
    rig->transport = fake_network_join(rig->network, RIG_ROOM_ADDRESS, capacity);
    rig->keys = key_pair_generate();
    config.transport = rig->transport;
    config.keys = rig->keys;
    config.listens = true;
    rig->link = link_create(&config);
    return rig;
}

void link_rig_destroy(link_rig *rig)
{
    for (rig_client *client = rig->clients; client < rig->clients + rig->client_count; client++) {
        level_transfer_destroy(client->level_transfer);
        link_destroy(client->link);
        transport_destroy(client->transport);
    }
    level_server_destroy(rig->level_server);
    loaded_level_release(rig->served);
    link_destroy(rig->link);
    transport_destroy(rig->transport);
    fake_network_destroy(rig->network);
    free(rig);
}

rig_client *link_rig_add(link_rig *rig, uint32_t host, fake_line line)
{
    assert(rig->client_count < RIG_CLIENTS_MAX);
    rig_client *client = &rig->clients[rig->client_count++];
    client->transport = fake_network_join(rig->network, address_ipv4(host, 0), 1);
    fake_network_set_line(client->transport, line);
    client->keys = key_pair_generate();
    client->link = link_create(&(link_config){client->transport, client->keys});
    return client;
}

void link_rig_connect(link_rig *rig, rig_client *client, const player_key *expected)
{
    client->seen = (rig_connection){0};
    client->peer =
        link_connect(client->link, RIG_ROOM_ADDRESS, expected, fake_network_now_ns(rig->network));
}

peer_id link_rig_peer_of(const link_rig *rig, const rig_client *client)
{
    for (peer_id peer = RIG_PEERS; peer-- > 0;) {
        if (player_key_equal(&rig->peers[peer].key, &client->keys.public_key))
            return peer;
    }
    return PEER_NONE;
}

rig_client *link_rig_join(link_rig *rig, fake_line line)
{
    rig_client *client = link_rig_add(rig, 0x0a000100 + rig->client_count, line);
    link_rig_connect(rig, client, &rig->keys.public_key);
    while (link_rig_peer_of(rig, client) == PEER_NONE) {
        assert(!client->seen.closed);
        link_rig_run(rig, 1);
    }
    return client;
}

level_transfer *link_rig_attach(rig_client *client, level_cache *cache)
{
    if (!client->level_transfer)
        client->level_transfer = level_transfer_create(cache);
    level_transfer_attach(client->level_transfer, (transfer_route){client->link, client->peer},
                          client->seen.version);
    return client->level_transfer;
}

void link_rig_serve(link_rig *rig, loaded_level *served)
{
    loaded_level_release(rig->served);
    rig->served = served;
    level_server_serve(rig->level_server, served, NULL);
}

static void note(rig_connection *seen, const link_event *event)
{
    if (event->kind == LINK_OPENED) {
        *seen = (rig_connection){.open = true, .key = event->key, .version = event->version};
    } else if (event->kind == LINK_CLOSED) {
        assert(!seen->closed);
        seen->open = false;
        seen->closed = true;
        seen->reason = event->reason;
        if (event->reason == CLOSE_WRONG_KEY)
            seen->key = event->key;
        text_copy(seen->text, sizeof seen->text, event->text);
    } else {
        assert(seen->open);
        uint64_t number = event->size >= sizeof number ? load_u64(event->data) : 0;
        seen->out_of_order[event->channel] |= number < seen->last_number[event->channel];
        seen->last_number[event->channel] = number;
        seen->messages[event->channel]++;
    }
}

static bool is_administrator(const link_rig *rig, peer_id peer)
{
    for (uint32_t i = 0; i < rig->client_count; i++) {
        if (player_key_equal(&rig->peers[peer].key, &rig->clients[i].keys.public_key))
            return rig->clients[i].administrator;
    }
    return false;
}

static void step_room(link_rig *rig, uint64_t now_ns)
{
    for (link_event event; link_poll(rig->link, now_ns, &event);) {
        note(&rig->peers[event.peer], &event);
        if (!rig->level_server)
            continue;
        if (event.kind == LINK_MESSAGE && event.channel == CHANNEL_BULK &&
            !level_server_receive(rig->level_server, event.peer, is_administrator(rig, event.peer),
                                  event.data, event.size, now_ns)) {
            link_close(rig->link, event.peer, CLOSE_PROTOCOL, NULL);
            level_server_forget(rig->level_server, event.peer);
        } else if (event.kind == LINK_CLOSED) {
            level_server_forget(rig->level_server, event.peer);
        }
    }
    uint64_t snapshot[LINK_STATE_BYTES_MAX / 8] = {++rig->ticks};
    if (rig->snapshot_bytes > 0)
        link_send(rig->link, 0, CHANNEL_STATE, snapshot, rig->snapshot_bytes);
    if (rig->level_server) {
        loaded_level *uploaded = level_server_take_level(rig->level_server);
        if (uploaded)
            link_rig_serve(rig, uploaded);
        level_server_step(rig->level_server, now_ns);
    }
    link_flush(rig->link);
}

static void step_client(rig_client *client, uint64_t now_ns)
{
    for (link_event event; link_poll(client->link, now_ns, &event);) {
        note(&client->seen, &event);
        if (!client->level_transfer)
            continue;
        if (event.kind == LINK_CLOSED)
            level_transfer_detach(client->level_transfer);
        else if (event.kind == LINK_MESSAGE && event.channel == CHANNEL_BULK &&
                 !level_transfer_receive(client->level_transfer, event.data, event.size, now_ns))
            abort();
    }
    if (client->level_transfer)
        level_transfer_step(client->level_transfer, now_ns);
    link_flush(client->link);
}

void link_rig_run(link_rig *rig, uint32_t ticks)
{
    while (ticks-- > 0) {
        fake_network_advance(rig->network, RIG_TICK_NS);
        uint64_t now_ns = fake_network_now_ns(rig->network);
        step_room(rig, now_ns);
        for (uint32_t i = 0; i < rig->client_count; i++) {
            if (!rig->clients[i].frozen)
                step_client(&rig->clients[i], now_ns);
        }
    }
}

byte_buffer link_rig_level(uint64_t seed, size_t size, bool has_spawn)
{
    level floor = {
        .vertex_count = 3,
        .triangle_count = 1,
        .positions = (v3[]){{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}},
        .indices = (uint32_t[]){0, 1, 2},
        .part_count = 1,
        .parts = &(level_part){.triangle_count = 1, .flags = PART_ORDINARY},
        .material_count = 1,
        .materials =
            &(level_material){.texture = LEVEL_NO_TEXTURE, .emissive_texture = LEVEL_NO_TEXTURE},
        .texture_count = 1,
        .textures = (level_texture[]){sample_padding(seed, size)},
        .spawn_count = has_spawn,
        .spawns = &(level_spawn){.facing = 0},
    };
    byte_buffer file = {0};
    error_info error;
    if (!level_write(&floor, &file, &error))
        exit(error_report(&error));
    free(floor.textures->data);
    return file;
}

loaded_level *link_rig_loaded_level(uint64_t seed, size_t size)
{
    byte_buffer file = link_rig_level(seed, size, true);
    error_info error;
    loaded_level *made = loaded_level_create(&file, LEVEL_SIMULATED, &error);
    if (!made)
        exit(error_report(&error));
    return made;
}
