/* Everything that an admitted client can send, into a running room. The input is a run of records:
 * a byte that picks the sender and the channel, a length byte, and the message. */
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/raw_client.h"
#include "tests/support/sample_messages.h"

enum { SENDERS = 4, RECORDS_MAX = 48 };

static void add_record(byte_buffer *input, uint32_t sender, channel on, const uint8_t *bytes,
                       size_t size)
{
    const uint8_t head[] = {(uint8_t)(sender + SENDERS * on), (uint8_t)size};
    bytes_append(input, head, sizeof head);
    bytes_append(input, bytes, size);
}

static void fuzz_make_seeds(void)
{
    for (uint32_t sender = 0; sender < SENDERS; sender++) {
        for (client_message_kind kind = 0; kind < SAYS_KIND_COUNT; kind++) {
            byte_buffer input = {0};
            uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX];
            client_message message = sample_client_message(kind);
            add_record(&input, sender, CHANNEL_CONTROL, bytes,
                       client_message_write(&message, bytes));

            input_packet inputs = sample_input_packet();
            inputs.epoch = 0;
            inputs.first_tick = 20;
            wire w = wire_writer(bytes, sizeof bytes);
            input_packet_serialize(&w, &inputs);
            add_record(&input, sender, CHANNEL_STATE, bytes, wire_size(&w));
            fuzz_add_seed(input.data, input.size);
            bytes_free(&input);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    room_rig *rig = room_rig_create((room_rig_config){.players_max = 4});
    /* The last sender has shaken hands but not said hello. */
    raw_client senders[SENDERS] = {
        raw_client_join(rig, &(hello_message){0}),
        raw_client_join(rig, &(hello_message){.admin_token = RIG_TOKEN}),
        raw_client_join(rig, &(hello_message){.role = ROLE_SPECTATOR}),
        raw_client_join(rig, NULL),
    };
    for (size_t at = 0, records = 0; at + 2 < size && records < RECORDS_MAX; records++) {
        channel on = data[at] / SENDERS % 2 ? CHANNEL_STATE : CHANNEL_CONTROL;
        size_t length = MIN(data[at + 1], size - at - 2);
        if (length > 0)
            raw_client_send(&senders[data[at] % SENDERS], on, data + at + 2, length);
        if (data[at] < 128)
            room_rig_tick(rig);
        at += 2 + length;
    }
    room_rig_run(rig, 0.1f);
    for (uint32_t i = 0; i < SENDERS; i++)
        raw_client_free(&senders[i]);
    room_rig_destroy(rig);
    return 0;
}
