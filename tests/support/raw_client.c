#include "tests/support/raw_client.h"

#include "tests/support/test.h"

enum { RAW_HOST = 0x0a020001 };

static void await(room_rig *rig, raw_client *c, link_event_kind kind)
{
    link_event event;
    for (uint32_t tick = 0; !link_poll(c->link, room_rig_now_ns(rig), &event); tick++) {
        check(tick < TICK_HZ, "the room did not answer");
        link_flush(c->link);
        room_rig_tick(rig);
    }
    assert_int_equal(event.kind, kind);
}

static void say(raw_client *c, const client_message *message)
{
    uint8_t packet[CLIENT_MESSAGE_BYTES_MAX];
    raw_client_send(c, CHANNEL_CONTROL, packet, client_message_write(message, packet));
}

raw_client raw_client_join(room_rig *rig, const hello_message *hello)
{
    raw_client c = {fake_network_join(rig->network, address_ipv4(RAW_HOST, 0), 1)};
    c.link = link_create(&(link_config){.transport = c.transport, .keys = key_pair_generate()});
    c.peer = link_connect(c.link, rig->transport->local, NULL, room_rig_now_ns(rig));
    await(rig, &c, LINK_OPENED);
    if (!hello)
        return c;
    say(&c, &(client_message){SAYS_HELLO, .hello = *hello});
    await(rig, &c, LINK_MESSAGE);
    say(&c,
        &(client_message){SAYS_READY, .epoch = room_rig_truth(rig, world_tick(rig->world))->epoch});
    room_rig_run(rig, 0.1f);
    return c;
}

void raw_client_send(raw_client *c, channel on, const void *data, size_t size)
{
    link_send(c->link, c->peer, on, data, size);
    link_flush(c->link);
}

void raw_client_free(raw_client *c)
{
    link_destroy(c->link);
    transport_destroy(c->transport);
}
