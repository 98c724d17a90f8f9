#include "client/session/transfer/uploader.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transfer/transfer_sender.h"

#include <assert.h>
#include <stdlib.h>

#define RETRY_NS (250 * MILLISECOND_NS)

typedef enum { UNDECIDED, DECIDED_TO_GO_ON, DECIDED_TO_STOP } decision;

/* What starts afresh with each offer of a file. */
typedef struct {
    transfer_phase phase;
    bool offered, has_report;
    uint64_t next_offer_ns;
    transfer_sender sender;
    uint32_t baked_percent;
    decision unsent;
    fit_report report;
    char text[LINK_TEXT_BYTES];
} attempt;

struct uploader {
    byte_buffer file; /* a model is kept afterwards, to be fitted again */
    level_hash hash;
    uint32_t total;
    upload_source source;
    attempt attempt;
};

uploader *uploader_create(void)
{
    return memory_zeroed(1, sizeof(uploader));
}

void uploader_destroy(uploader *self)
{
    bytes_free(&self->file);
    free(self);
}

static bool under_way(const uploader *self)
{
    return self->attempt.phase != PROGRESS_NONE && self->attempt.phase < PROGRESS_DONE;
}

void uploader_disconnect(uploader *self)
{
    if (under_way(self))
        self->attempt = (attempt){PROGRESS_MOVING};
}

static void finish(uploader *self, transfer_phase phase, const char *text)
{
    self->attempt.phase = phase;
    self->attempt.sender.file = NULL;
    text_copy(self->attempt.text, sizeof self->attempt.text, text);
    if (!self->source.is_model)
        bytes_free(&self->file);
}

void uploader_send(uploader *self, byte_buffer *file, const upload_source *source)
{
    bytes_free(&self->file);
    *self = (uploader){.file = *file, .source = *source, .attempt.phase = PROGRESS_MOVING};
    *file = (byte_buffer){0};
    if (self->file.size == 0 || self->file.size > LEVEL_BYTES_MAX) {
        self->source.is_model = false;
        finish(self, PROGRESS_FAILED, "a level must be from 1 byte to 1 GiB long");
        return;
    }
    self->total = (uint32_t)self->file.size;
    self->hash = level_hash_of(self->file.data, self->file.size);
}

void uploader_refit(uploader *self, const level_fit *fit)
{
    assert(self->source.is_model);
    self->source.fit = *fit;
    self->attempt = (attempt){PROGRESS_MOVING};
}

void uploader_abandon(uploader *self)
{
    if (under_way(self))
        finish(self, PROGRESS_FAILED, "it was abandoned");
}

void uploader_decide(uploader *self, bool go_on)
{
    if (self->attempt.phase != PROGRESS_ASKING)
        return;
    self->attempt.phase = PROGRESS_BUILDING;
    self->attempt.unsent = go_on ? DECIDED_TO_GO_ON : DECIDED_TO_STOP;
    self->attempt.text[0] = '\0';
}

static bool take_answer(uploader *self, const transfer_message *answer, uint64_t now_ns)
{
    attempt *now = &self->attempt;
    switch (answer->kind) {
    case TRANSFER_WANT:
        return transfer_sender_start(&now->sender, &self->file, answer, TRANSFER_UPLOAD_LEAD_BYTES);
    case TRANSFER_BUSY:
        now->offered = false;
        now->next_offer_ns = now_ns + RETRY_NS;
        break;
    case TRANSFER_BAKING:
        now->phase = PROGRESS_BUILDING;
        now->baked_percent = answer->percent;
        break;
    case TRANSFER_REPORT:
        now->has_report = true;
        now->report = answer->report;
        break;
    case TRANSFER_QUESTION:
        now->phase = PROGRESS_ASKING;
        text_copy(now->text, sizeof now->text, answer->text);
        break;
    case TRANSFER_ACCEPTED:
        finish(self, PROGRESS_DONE, answer->text);
        break;
    case TRANSFER_REFUSED:
        finish(self, PROGRESS_FAILED, answer->text);
        break;
    default:
        return false;
    }
    return true;
}

bool uploader_receive(uploader *self, const transfer_message *message, uint64_t now_ns)
{
    attempt *now = &self->attempt;
    if (message->kind != TRANSFER_GOT) {
        bool awaited =
            under_way(self) && now->offered && level_hash_equal(&message->hash, &self->hash);
        return !awaited || take_answer(self, message, now_ns);
    }
    if (!transfer_sender_confirm(&now->sender, message))
        return false;
    if (now->phase == PROGRESS_MOVING && now->sender.confirmed == self->total)
        now->phase = PROGRESS_BUILDING;
    return true;
}

static bool suit_old_room(uploader *self, error_info *error)
{
    if (self->source.is_model)
        return error_set(error, "this room is too old to bake a model: update its server");
    if (!level_file_intact(self->file.data, self->file.size, error))
        return false;
    if (level_file_format(self->file.data) == 1)
        return true;
    byte_buffer older = {0};
    if (!level_file_to_format_1(&self->file, &older, error))
        return false;
    upload_source source = self->source;
    uploader_send(self, &older, &source);
    return true;
}

static void offer(uploader *self, transfer_route room, uint32_t protocol)
{
    error_info error;
    if (protocol == 1 && !suit_old_room(self, &error)) {
        finish(self, PROGRESS_FAILED, error.message);
        return;
    }
    self->attempt.offered = true;
    transfer_send(room,
                  &(transfer_message){.kind = protocol == 1 ? TRANSFER_OFFER : TRANSFER_OFFER_NAMED,
                                      .hash = self->hash,
                                      .total = self->total,
                                      .source = self->source});
}

void uploader_step(uploader *self, transfer_route room, uint32_t protocol, uint64_t now_ns)
{
    attempt *now = &self->attempt;
    if (!under_way(self))
        return;
    if (!now->offered && now_ns >= now->next_offer_ns)
        offer(self, room, protocol);
    if (now->unsent != UNDECIDED)
        transfer_send(room, &(transfer_message){.kind = TRANSFER_DECISION,
                                                .hash = self->hash,
                                                .go_on = now->unsent == DECIDED_TO_GO_ON});
    now->unsent = UNDECIDED;
    transfer_sender_step(&now->sender, room, UINT32_MAX, now_ns);
}

transfer_status uploader_status(const uploader *self)
{
    const attempt *now = &self->attempt;
    bool arrived = now->phase > PROGRESS_MOVING && now->phase != PROGRESS_FAILED;
    return (transfer_status){now->phase, arrived ? self->total : now->sender.confirmed, self->total,
                             now->text};
}

const level_hash *uploader_hash(const uploader *self)
{
    return &self->hash;
}

uint32_t uploader_baked_percent(const uploader *self)
{
    return self->attempt.baked_percent;
}

const fit_report *uploader_report(const uploader *self)
{
    return self->attempt.has_report ? &self->attempt.report : NULL;
}
