#include "server/room/depot_upload.h"

#include "common/base/log.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#define SAVED_NAME "level.mrl"
#define PATIENCE_NS (60 * SECOND_NS)

bool depot_saved_level(const char *data_folder, char path[PATH_BYTES])
{
    return path_join(path, data_folder, SAVED_NAME) && file_exists(path);
}

void depot_upload_configure(depot_upload *self, const depot_config *config)
{
    size_t bytes_max = config->upload_bytes_max;
    self->bytes_max = bytes_max ? MIN(bytes_max, LEVEL_BYTES_MAX) : DEPOT_UPLOAD_BYTES_DEFAULT;
    self->synchronous = config->synchronous;
    self->uploader = (transfer_route){config->link, PEER_NONE};
    if (!config->data_folder || !path_join(self->saved_path, config->data_folder, SAVED_NAME))
        self->saved_path[0] = '\0';
}

void depot_upload_discard(depot_upload *self)
{
    errand_wait(&self->building);
    bytes_free(&self->receiver.file);
    self->receiver = (transfer_receiver){0};
    stage_release(self->built);
    self->built = NULL;
    self->uploader.peer = PEER_NONE;
    self->phase = UPLOAD_IDLE;
}

static void answer(transfer_route to, transfer_kind kind, const level_hash *hash, const char *text)
{
    transfer_message message = {.kind = kind, .hash = *hash};
    text_copy(message.text, sizeof message.text, text);
    transfer_send(to, &message);
}

static void refuse(depot_upload *self, const char *why)
{
    log_info("an upload was dropped: %s", why);
    answer(self->uploader, TRANSFER_REFUSED, &self->hash, why);
    depot_upload_discard(self);
}

static stage *build_checked(byte_buffer *file, const level_hash *promised, error_info *error)
{
    level_hash actual = level_hash_of(file->data, file->size);
    if (!level_hash_equal(&actual, promised)) {
        error_format(error, "the level that arrived does not match its hash");
        return NULL;
    }
    stage *built = stage_create(file, STAGE_SIMULATED, error);
    if (built && built->level.spawn_count == 0) {
        error_format(error, "the level has no floor that a player can stand on: check its scale "
                            "and its up axis with moonroom-import inspect");
        stage_release(built);
        return NULL;
    }
    return built;
}

static void build_and_save(void *context)
{
    depot_upload *self = context;
    if (!self->built)
        self->built = build_checked(&self->receiver.file, &self->hash, &self->problem);
    if (!self->built)
        return;
    const byte_buffer *file = &self->built->file;
    self->saved = !self->saved_path[0] ||
                  file_write(self->saved_path, file->data, file->size, FILE_SHARED, &self->problem);
}

static void start_building(depot_upload *self)
{
    self->phase = UPLOAD_BUILDING;
    errand_start(&self->building, build_and_save, self, self->synchronous);
}

static bool may_offer(const depot_upload *self, bool administrator, uint32_t size,
                      error_info *error)
{
    if (!administrator)
        return error_set(error, "only an administrator may upload a level: set "
                                "MOONROOM_ADMIN_TOKEN to the room's token");
    if (size == 0)
        return error_set(error, "the level is empty");
    if (size > self->bytes_max)
        return error_set(error, "the level is %.1f MiB, over this room's limit of %.1f MiB",
                         size / 1048576.0, (double)self->bytes_max / 1048576.0);
    return true;
}

void depot_upload_offer(depot_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, stage *served, uint64_t now_ns)
{
    transfer_route from = {self->uploader.link, peer};
    error_info error;
    if (!may_offer(self, administrator, offer->total, &error)) {
        answer(from, TRANSFER_REFUSED, &offer->hash, error.message);
        return;
    }
    if (self->phase > UPLOAD_RECEIVING) {
        answer(from, TRANSFER_BUSY, &offer->hash, "");
        return;
    }

    if (self->phase == UPLOAD_RECEIVING && self->uploader.peer != peer)
        answer(self->uploader, TRANSFER_REFUSED, &self->hash, "a newer upload took its place");
    if (!level_hash_equal(&offer->hash, &self->hash) || offer->total != self->receiver.total)
        depot_upload_discard(self);
    self->uploader = from;
    self->hash = offer->hash;
    self->expires_ns = now_ns + PATIENCE_NS;

    /* The running level need not travel, but it must still become the one that is kept. */
    if (served && level_hash_equal(&offer->hash, &served->hash)) {
        self->built = stage_retain(served);
        start_building(self);
        return;
    }
    self->phase = UPLOAD_RECEIVING;
    self->receiver.total = offer->total;
    link_allow_bulk(from.link, peer, true);
    transfer_receiver_ask(&self->receiver, from, ++self->streams, &self->hash);
}

bool depot_upload_data(depot_upload *self, peer_id peer, const transfer_message *data,
                       uint64_t now_ns)
{
    if (self->phase != UPLOAD_RECEIVING || peer != self->uploader.peer ||
        data->stream != self->receiver.stream)
        return true;
    if (!transfer_receiver_take(&self->receiver, data))
        return false;
    self->expires_ns = now_ns + PATIENCE_NS;
    if (transfer_receiver_complete(&self->receiver)) {
        self->receiver.next_confirm_ns = 0;
        transfer_receiver_confirm(&self->receiver, self->uploader, now_ns);
        start_building(self);
    }
    return true;
}

static void accept_upload(depot_upload *self)
{
    if (!self->saved) {
        error_format_prefix(&self->problem, "the level will not survive a restart");
        log_warning("%s", self->problem.message);
    }
    answer(self->uploader, TRANSFER_ACCEPTED, &self->hash,
           self->saved ? "" : self->problem.message);
    depot_upload_discard(self);
}

void depot_upload_step(depot_upload *self, const stage *served, uint64_t now_ns)
{
    if (self->phase == UPLOAD_RECEIVING)
        transfer_receiver_confirm(&self->receiver, self->uploader, now_ns);
    if (errand_collect(&self->building)) {
        self->phase = UPLOAD_READY;
        self->expires_ns = now_ns + PATIENCE_NS;
        if (!self->built)
            refuse(self, self->problem.message);
    }

    if (self->phase >= UPLOAD_READY && served && level_hash_equal(&served->hash, &self->hash))
        accept_upload(self);
    else if (self->phase == UPLOAD_RECEIVING && now_ns >= self->expires_ns)
        refuse(self, "nothing more of the level arrived for a minute");
    else if (self->phase == UPLOAD_TAKEN && now_ns >= self->expires_ns)
        refuse(self, "the room could not switch to the level");
}

stage *depot_upload_take(depot_upload *self)
{
    if (self->phase != UPLOAD_READY)
        return NULL;
    self->phase = UPLOAD_TAKEN;
    return stage_retain(self->built);
}
