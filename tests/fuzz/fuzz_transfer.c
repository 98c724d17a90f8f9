/* The input is a script of bulk messages for a level server, and for a level transfer that is both
 * downloading and uploading. Each step is a byte of flags, a 16-bit length, and that many bytes. */
#include "common/base/memory.h"
#include "common/platform/log.h"
#include "proto/transfer/transfer.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/link_rig.h"

enum {
    TO_LEVEL_TRANSFER = 1,
    AS_ADMINISTRATOR = 2,
    SECOND_PEER = 4,
    FORGET = 8,
    SECONDS_SHIFT = 4
};

static void add_step(byte_buffer *script, uint8_t flags, transfer_message message)
{
    uint8_t bytes[TRANSFER_MESSAGE_BYTES_MAX];
    size_t size = transfer_write(&message, bytes);
    bytes_append(script, (uint8_t[]){flags, size & 255, size >> 8}, 3);
    bytes_append(script, bytes, size);
}

static void fuzz_make_seeds(void)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        byte_buffer file = link_rig_level(seed / 2, 8, true), script = {0};
        transfer_message message = {
            .stream = 1, .hash = level_hash_of(file.data, file.size), .total = (uint32_t)file.size};
        static const transfer_kind kinds[] = {
            TRANSFER_WANT,   TRANSFER_GOT,      TRANSFER_OFFER,       TRANSFER_DATA,
            TRANSFER_BUSY,   TRANSFER_MISSING,  TRANSFER_OFFER_NAMED, TRANSFER_BAKING,
            TRANSFER_REPORT, TRANSFER_QUESTION, TRANSFER_DECISION,    TRANSFER_ACCEPTED};
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            message.kind = kinds[i];
            message.chunk = kinds[i] == TRANSFER_DATA ? file.data : NULL;
            message.chunk_size = message.chunk ? message.total : 0;
            add_step(&script, seed % 2 ? TO_LEVEL_TRANSFER : AS_ADMINISTRATOR, message);
        }
        fuzz_add_seed(script.data, script.size);
        bytes_free(&script);
        bytes_free(&file);
    }
}

static void run_script(link_rig *rig, level_transfer *client, const uint8_t *data, size_t size)
{
    uint64_t now_ns = SECOND_NS;
    for (size_t at = 0; at + 3 <= size;) {
        uint8_t flags = data[at];
        size_t length = MIN(data[at + 1] | (size_t)data[at + 2] << 8, size - at - 3);
        peer_id peer = flags & SECOND_PEER ? 1 : 0;
        now_ns += RIG_TICK_NS + (flags >> SECONDS_SHIFT) * (5 * SECOND_NS);
        level_transfer_step(client, now_ns);
        if (flags & TO_LEVEL_TRANSFER)
            level_transfer_receive(client, data + at + 3, length, now_ns);
        else
            level_server_receive(rig->level_server, peer, flags & AS_ADMINISTRATOR, data + at + 3,
                                 length, now_ns);
        if (flags & FORGET)
            level_server_forget(rig->level_server, peer);
        level_server_step(rig->level_server, now_ns);
        loaded_level *uploaded = level_server_take_level(rig->level_server);
        if (uploaded)
            link_rig_serve(rig, uploaded);
        at += 3 + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    log_configure(LOG_ERROR, LOG_PLAIN);
    link_rig *rig = link_rig_create(1, 2);
    rig->level_server = level_server_create(&(level_server_config){rig->link, NULL, 1 << 20, true});
    byte_buffer served = link_rig_level(0, 8, true), uploaded = link_rig_level(1, 8, true);
    error_info error;
    link_rig_serve(rig, loaded_level_create(&served, LEVEL_SIMULATED, &error));

    level_cache *cache = level_cache_create(&(level_cache_config){.synchronous = true});
    level_transfer *client = level_transfer_create(cache);
    level_transfer_attach(client, (transfer_route){rig->link, 0}, PROTOCOL_VERSION);
    downloader_want_level(client->downloader, &rig->served->hash, &(level_hash){0});
    uploader_send(client->uploader, &uploaded, &(upload_source){0});
    run_script(rig, client, data, size);
    level_transfer_destroy(client);
    level_cache_destroy(cache);
    link_rig_destroy(rig);
    return 0;
}
