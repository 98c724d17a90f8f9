/* Everything that a room can send, into a session that then draws. The input is a run of records:
 * a byte that picks the channel and how much time passes, a length byte, and the message. */
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/room_rig.h"
#include "tests/support/sample_messages.h"

#include <assert.h>

enum { RECORDS_MAX = 48 };

static void add_record(byte_buffer *input, channel on, const uint8_t *bytes, size_t size)
{
    const uint8_t head[] = {(uint8_t)on, (uint8_t)size};
    bytes_append(input, head, sizeof head);
    bytes_append(input, bytes, size);
}

static void add_snapshot(byte_buffer *input, uint16_t sequence)
{
    uint8_t bytes[UINT8_MAX];
    snapshot packet;
    sample_snapshot(&packet, sequence);
    packet.head.epoch = 0;
    packet.head.sequence += 100;
    packet.head.own.word_count = sizeof(character_state) / 4;
    wire w = wire_writer(bytes, sizeof bytes);
    snapshot_serialize(&w, &packet, snapshot_head_serialize);
    add_record(input, CHANNEL_STATE, bytes, wire_size(&w));
}

static void fuzz_make_seeds(void)
{
    for (room_message_kind kind = 0; kind < TELLS_KIND_COUNT; kind++) {
        byte_buffer input = {0}, message = {0};
        for (uint16_t sequence = 1; sequence < 6; sequence++)
            add_snapshot(&input, sequence);
        sample_room_message(PROTOCOL_VERSION, kind, &message);
        add_record(&input, CHANNEL_CONTROL, message.data, message.size);
        fuzz_add_seed(input.data, input.size);
        bytes_free(&input);
        bytes_free(&message);
    }
}

static void check_picture(room_rig *rig, rig_client *c)
{
    (void)rig;
    if (!c->has_picture)
        return;
    const view_snapshot *poses = c->picture.poses;
    assert(c->picture.self == SLOT_NONE || c->picture.self < poses->slot_count);
    for (uint32_t slot = 0; slot < poses->slot_count; slot++)
        assert(v3_within(poses->players[slot].feet, 1e12f));
    for (uint32_t table = 0; table < poses->table_count; table++)
        for (int die = 0; die < DICE_COUNT; die++)
            assert(v3_within(poses->table_dice[table].dice[die].position, 1e12f));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    room_rig *rig = room_rig_create((room_rig_config){.players_max = 4});
    rig_client *c = room_rig_join(rig, (session_config){0});
    c->input.throttle = THROTTLE_FULL;
    c->after_frame = check_picture;

    /* From here on the room says only what the input does. */
    room *silenced = rig->room;
    rig->room = NULL;
    for (size_t at = 0, records = 0; at + 2 < size && records < RECORDS_MAX; records++) {
        size_t length = MIN(data[at + 1], size - at - 2);
        if (length > 0)
            link_send(rig->link, 0, data[at] % 2 ? CHANNEL_STATE : CHANNEL_CONTROL, data + at + 2,
                      length);
        link_flush(rig->link);
        for (int ticks = 1 + data[at] / 32; ticks > 0; ticks--)
            room_rig_tick(rig);
        at += 2 + length;
    }
    rig->room = silenced;
    room_rig_destroy(rig);
    return 0;
}
