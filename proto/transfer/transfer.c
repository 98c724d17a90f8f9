#include "proto/transfer/transfer.h"

#include "common/base/wire.h"

#include <assert.h>

enum { CONFIRM_MS = 10 };

enum { HAS_STREAM = 1, HAS_HASH = 2, HAS_TOTAL = 4, HAS_OFFSET = 8, HAS_TEXT = 16 };

static const uint8_t fields_of[TRANSFER_KIND_COUNT] = {
    [TRANSFER_WANT] = HAS_STREAM | HAS_HASH | HAS_OFFSET,
    [TRANSFER_DATA] = HAS_STREAM | HAS_TOTAL | HAS_OFFSET,
    [TRANSFER_GOT] = HAS_STREAM | HAS_OFFSET,
    [TRANSFER_MISSING] = HAS_STREAM,
    [TRANSFER_OFFER] = HAS_HASH | HAS_TOTAL,
    [TRANSFER_BUSY] = HAS_HASH,
    [TRANSFER_ACCEPTED] = HAS_HASH | HAS_TEXT,
    [TRANSFER_REFUSED] = HAS_HASH | HAS_TEXT,
    [TRANSFER_OFFER_NAMED] = HAS_HASH | HAS_TOTAL,
    [TRANSFER_BAKING] = HAS_HASH,
    [TRANSFER_REPORT] = HAS_HASH,
    [TRANSFER_QUESTION] = HAS_HASH | HAS_TEXT,
    [TRANSFER_DECISION] = HAS_HASH,
};

static void source_serialize(wire *w, upload_source *source)
{
    wire_text(w, source->name, sizeof source->name);
    wire_bool(w, &source->is_model);
    level_fit_serialize(w, &source->fit);
}

/* All but the chunk, which is the rest of the message. */
static bool fields_serialize(wire *w, transfer_message *message)
{
    uint32_t kind = message->kind;
    wire_bits(w, &kind, 8);
    if (!wire_require(w, kind < TRANSFER_KIND_COUNT))
        return false;
    message->kind = (transfer_kind)kind;
    if (fields_of[kind] & HAS_STREAM)
        wire_bits(w, &message->stream, 32);
    if (fields_of[kind] & HAS_HASH)
        wire_bytes(w, message->hash.bytes, sizeof message->hash.bytes);
    if (fields_of[kind] & HAS_TOTAL)
        wire_bits(w, &message->total, 32);
    if (fields_of[kind] & HAS_OFFSET)
        wire_bits(w, &message->offset, 32);
    if (fields_of[kind] & HAS_TEXT)
        wire_text(w, message->text, sizeof message->text);
    else if (kind == TRANSFER_OFFER_NAMED)
        source_serialize(w, &message->source);
    else if (kind == TRANSFER_BAKING)
        wire_u8(w, &message->percent, 0, 100);
    else if (kind == TRANSFER_REPORT)
        fit_report_serialize(w, &message->report);
    else if (kind == TRANSFER_DECISION)
        wire_bool(w, &message->go_on);
    return wire_ok(w);
}

size_t transfer_write(const transfer_message *message, uint8_t out[TRANSFER_MESSAGE_BYTES_MAX])
{
    transfer_message copy = *message;
    wire w = wire_writer(out, TRANSFER_MESSAGE_BYTES_MAX);
    fields_serialize(&w, &copy);
    assert(wire_ok(&w) && message->chunk_size <= TRANSFER_CHUNK_BYTES_MAX);
    if (message->chunk)
        memcpy(out + wire_size(&w), message->chunk, message->chunk_size);
    return wire_size(&w) + message->chunk_size;
}

bool transfer_read(const uint8_t *data, size_t size, transfer_message *out)
{
    memset(out, 0, sizeof *out);
    wire w = wire_reader(data, size);
    if (!fields_serialize(&w, out))
        return false;
    if (out->kind != TRANSFER_DATA)
        return wire_finish(&w);

    size_t chunk_size = size - wire_size(&w);
    out->chunk = data + wire_size(&w);
    out->chunk_size = (uint32_t)chunk_size;
    return chunk_size > 0 && chunk_size <= TRANSFER_CHUNK_BYTES_MAX &&
           out->offset + chunk_size <= out->total && out->total <= LEVEL_BYTES_MAX;
}

void transfer_send(transfer_route to, const transfer_message *message)
{
    uint8_t bytes[TRANSFER_MESSAGE_BYTES_MAX];
    link_send(to.link, to.peer, CHANNEL_BULK, bytes, transfer_write(message, bytes));
}

void transfer_receiver_ask(transfer_receiver *self, transfer_route from, uint32_t stream,
                           const level_hash *hash)
{
    self->stream = stream;
    self->confirmed = (uint32_t)self->file.size;
    transfer_send(from, &(transfer_message){.kind = TRANSFER_WANT,
                                            .stream = stream,
                                            .hash = *hash,
                                            .offset = self->confirmed});
}

bool transfer_receiver_take(transfer_receiver *self, const transfer_message *data)
{
    if (data->offset != self->file.size || (self->total > 0 && data->total != self->total))
        return false;
    self->total = data->total;
    if (transfer_receiver_too_large(self))
        return true;
    /* Reserved at once, so that the bytes never move; pages come as they fill. */
    if (self->file.capacity <= self->total) {
        bytes_extend(&self->file, self->total - data->offset);
        bytes_truncate(&self->file, data->offset);
    }
    bytes_append(&self->file, data->chunk, data->chunk_size);
    return true;
}

void transfer_receiver_confirm(transfer_receiver *self, transfer_route from, uint64_t now_ns)
{
    if (self->confirmed == self->file.size || now_ns < self->next_confirm_ns)
        return;
    self->confirmed = (uint32_t)self->file.size;
    self->next_confirm_ns = now_ns + CONFIRM_MS * MILLISECOND_NS;
    transfer_send(from, &(transfer_message){.kind = TRANSFER_GOT,
                                            .stream = self->stream,
                                            .offset = self->confirmed});
}
