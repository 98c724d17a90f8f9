/* Everything that an admitted client can send, into a running room. The input is a run of records:
 * a byte that picks the sender and the channel, a length byte, and the message. */
#include "client/session/session_internal.h"
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/party.h"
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
    party *p = party_create((party_config){.players_max = 4});
    party_invite(p, (session_config){.light = true}, (fake_line){0});
    party_invite(p, (session_config){.light = true, .admin_token = PARTY_TOKEN}, (fake_line){0});
    party_invite(p, (session_config){.light = true, .role = ROLE_SPECTATOR}, (fake_line){0});
    party_settle(p);

    /* The last sender has shaken hands but not said hello. */
    guest *stranger = party_invite(p, (session_config){.light = true}, (fake_line){0});
    stranger->frame_slices = 0;
    for (link_event event; !link_poll(stranger->session->link, party_now_ns(p), &event);) {
        link_flush(stranger->session->link);
        party_tick(p);
    }

    for (size_t at = 0, records = 0; at + 2 < size && records < RECORDS_MAX; records++) {
        const session *sender = p->guests[data[at] % SENDERS]->session;
        channel on = data[at] / SENDERS % 2 ? CHANNEL_STATE : CHANNEL_CONTROL;
        size_t length = MIN(data[at + 1], size - at - 2);
        if (length > 0)
            link_send(sender->link, sender->peer, on, data + at + 2, length);
        link_flush(sender->link);
        if (data[at] < 128)
            party_tick(p);
        at += 2 + length;
    }
    party_run(p, 0.1f);
    party_destroy(p);
    return 0;
}
