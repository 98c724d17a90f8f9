/* Everything that an admitted client can send, into a running room. The input is a run of records:
 * a byte that picks the sender, the channel and how long to wait, a length byte, and the message.
 */
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/raw_client.h"
#include "tests/support/sample_messages.h"

enum { SENDERS = 4, ADMIN = 1, RECORDS_MAX = 48, TABLES = 2 };
enum { WAIT_LONG = 64, WAIT_NOT = 128, LONG_TICKS = 40 };

static void add_record(byte_buffer *input, uint32_t sender, channel on, const uint8_t *bytes,
                       size_t size)
{
    const uint8_t head[] = {(uint8_t)(sender + SENDERS * on), (uint8_t)size};
    bytes_append(input, head, sizeof head);
    bytes_append(input, bytes, size);
}

static void add_message(byte_buffer *input, uint32_t sender, client_message message)
{
    uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX];
    add_record(input, sender, CHANNEL_CONTROL, bytes, client_message_write(&message, bytes));
}

/* The message comes in mid-game, while a throw waits for its witness. */
static void add_seed_in_game(uint32_t sender, client_message message)
{
    byte_buffer input = {0};
    for (uint32_t player = 0; player <= ADMIN; player++) {
        add_message(&input, player, (client_message){SAYS_COMMIT});
        add_message(&input, player, (client_message){SAYS_ACTION, .action.kind = ACTION_SEAT});
    }
    add_message(&input, 0, (client_message){SAYS_REQUEST, .request = {1, REQUEST_ADD_GUEST, "A"}});
    add_message(&input, 0, (client_message){SAYS_ACTION, .action.kind = ACTION_GAME_START});
    add_message(&input, 0, (client_message){SAYS_ACTION, .action.kind = ACTION_THROW});
    add_message(&input, sender + WAIT_LONG, message);
    fuzz_add_seed(input.data, input.size);
    bytes_free(&input);
}

static void add_seeds_in_game(void)
{
    add_seed_in_game(ADMIN, (client_message){SAYS_REVEAL, .reveal.serial = 1});
    for (action_kind kind = 0; kind < ACTION_COUNT; kind++)
        add_seed_in_game(
            0, (client_message){SAYS_ACTION, .action = {kind, .table = 1, .for_guest = kind % 2,
                                                        .guest_slot = 2}});
    for (request_kind kind = 0; kind < REQUEST_COUNT; kind++) {
        request_message request = {1, kind, "#2", .seat_holder = "#0",
                                   .settings = world_config_default().evening};
        add_seed_in_game(kind < REQUEST_RESULTS ? ADMIN : 0,
                         (client_message){SAYS_REQUEST, .request = request});
    }
}

static void fuzz_make_seeds(void)
{
    add_seeds_in_game();
    for (uint32_t sender = 0; sender < SENDERS; sender++) {
        for (client_message_kind kind = 0; kind < SAYS_KIND_COUNT; kind++) {
            byte_buffer input = {0};
            add_message(&input, sender, sample_client_message(kind));

            uint8_t bytes[INPUT_PACKET_BYTES_MAX];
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
    room_rig *rig = room_rig_create((room_rig_config){
        .players_max = 5, .tables = TABLES, .level = flat_level(60, 0), .witnessed = true});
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
        uint32_t ticks = data[at] & WAIT_NOT ? 0 : data[at] & WAIT_LONG ? LONG_TICKS : 1;
        while (ticks-- > 0)
            room_rig_tick(rig);
        at += 2 + length;
    }
    room_rig_run(rig, 0.1f);
    for (uint32_t i = 0; i < SENDERS; i++)
        raw_client_free(&senders[i]);
    room_rig_destroy(rig);
    return 0;
}
