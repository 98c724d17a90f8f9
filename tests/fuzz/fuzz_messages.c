/* Each reader of the room's protocol. Whatever one accepts must be writable again. */
#include "proto/secure/link.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_messages.h"

#include <assert.h>

static void fuzz_make_seeds(void)
{
    uint8_t bytes[LINK_STATE_BYTES_MAX];
    for (client_message_kind kind = 0; kind < SAYS_KIND_COUNT; kind++) {
        client_message message = sample_client_message(kind);
        fuzz_add_seed(bytes, client_message_write(&message, bytes));
    }
    for (room_message_kind kind = 0; kind < TELLS_KIND_COUNT; kind++) {
        byte_buffer packet = {0};
        sample_room_message(PROTOCOL_VERSION, kind, &packet);
        fuzz_add_seed(packet.data, packet.size);
        bytes_free(&packet);
    }
    input_packet inputs = sample_input_packet();
    wire w = wire_writer(bytes, sizeof bytes);
    input_packet_serialize(&w, &inputs);
    fuzz_add_seed(bytes, wire_size(&w));

    snapshot packet;
    sample_snapshot(&packet, 2);
    w = wire_writer(bytes, sizeof bytes);
    snapshot_serialize(&w, &packet, snapshot_head_serialize);
    fuzz_add_seed(bytes, wire_size(&w));
}

static void try_reliable(const protocol_codec *codec, const uint8_t *data, size_t size)
{
    uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX];
    client_message said;
    if (codec->client_message_read(data, size, &said)) {
        size_t written = codec->client_message_write(&said, bytes);
        bool unknown = said.kind == SAYS_REQUEST && said.request.kind == REQUEST_COUNT;
        assert(unknown || (written == size && memcmp(bytes, data, size) == 0));
    }

    room_message told;
    room_message_storage storage;
    game_state game = {0};
    byte_buffer again = {0};
    for (size_t at = 0; at < size && codec->room_message_next(data, size, &at, &told, &storage);) {
        bool written = codec->room_message_append(&again, &told);
        assert(written || told.kind == TELLS_KIND_COUNT);
        if (told.kind == TELLS_GAME)
            game_update_apply(told.game, &game);
    }
    bytes_free(&again);
}

static void try_unreliable(const protocol_codec *codec, const uint8_t *data, size_t size)
{
    uint8_t bytes[2 * LINK_STATE_BYTES_MAX];
    input_packet inputs = {0};
    wire in = wire_reader(data, size), out = wire_writer(bytes, INPUT_PACKET_BYTES_MAX);
    bool sound = !input_packet_serialize(&in, &inputs) || input_packet_serialize(&out, &inputs);

    snapshot packet;
    in = wire_reader(data, size);
    out = wire_writer(bytes, sizeof bytes);
    sound &= !snapshot_serialize(&in, &packet, codec->snapshot_head_serialize) ||
             snapshot_serialize(&out, &packet, codec->snapshot_head_serialize);
    assert(sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (uint32_t version = 1; version <= PROTOCOL_VERSION; version++) {
        try_reliable(protocol_codec_for(version), data, size);
        if (size <= LINK_STATE_BYTES_MAX)
            try_unreliable(protocol_codec_for(version), data, size);
    }
    return 0;
}
