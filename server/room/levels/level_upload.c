#include "server/room/levels/level_upload.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"

#define SAVED_NAME "level.mrl"
#define PATIENCE_NS (60 * SECOND_NS)

bool level_server_saved_level(const char *data_folder, char path[PATH_BYTES])
{
    return path_join(path, data_folder, SAVED_NAME) && file_exists(path);
}

void level_upload_configure(level_upload *self, const level_server_config *config)
{
    size_t bytes_max = config->upload_bytes_max;
    self->bytes_max = bytes_max ? MIN(bytes_max, LEVEL_BYTES_MAX) : LEVEL_UPLOAD_BYTES_DEFAULT;
    self->synchronous = config->synchronous;
    self->uploader = (transfer_route){config->link, PEER_NONE};
    if (!config->data_folder || !path_join(self->saved_path, config->data_folder, SAVED_NAME))
        self->saved_path[0] = '\0';
}

void level_upload_discard(level_upload *self)
{
    background_job_wait(&self->building);
    bytes_free(&self->receiver.file);
    self->receiver = (transfer_receiver){0};
    loaded_level_release(self->built);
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

static void refuse(level_upload *self, const char *why)
{
    log_info("an upload was dropped: %s", why);
    answer(self->uploader, TRANSFER_REFUSED, &self->hash, why);
    level_upload_discard(self);
}

static loaded_level *build_checked(byte_buffer *file, const level_hash *promised, error_info *error)
{
    level_hash actual = level_hash_of(file->data, file->size);
    if (!level_hash_equal(&actual, promised)) {
        error_format(error, "the level that arrived does not match its hash");
        return NULL;
    }
    loaded_level *built = loaded_level_create(file, LEVEL_SIMULATED, error);
    if (built && built->contents.spawn_count == 0) {
        error_format(error, "the level has no floor that a player can stand on: check its scale "
                            "and its up axis with moonroom-import inspect");
        loaded_level_release(built);
        return NULL;
    }
    return built;
}

static void build_and_save(void *context)
{
    level_upload *self = context;
    if (!self->built)
        self->built = build_checked(&self->receiver.file, &self->hash, &self->problem);
    if (!self->built)
        return;
    const byte_buffer *file = &self->built->file;
    self->saved = !self->saved_path[0] ||
                  file_write(self->saved_path, file->data, file->size, FILE_SHARED, &self->problem);
}

static void start_building(level_upload *self)
{
    self->phase = UPLOAD_BUILDING;
    background_job_start(&self->building, build_and_save, self, self->synchronous);
}

static bool may_offer(const level_upload *self, bool administrator, uint32_t size,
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

void level_upload_offer(level_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, loaded_level *served, uint64_t now_ns)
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
        level_upload_discard(self);
    self->uploader = from;
    self->hash = offer->hash;
    self->expires_ns = now_ns + PATIENCE_NS;

    /* The running level need not travel, but it must still become the one that is kept. */
    if (served && level_hash_equal(&offer->hash, &served->hash)) {
        self->built = loaded_level_retain(served);
        start_building(self);
        return;
    }
    self->phase = UPLOAD_RECEIVING;
    self->receiver.total = offer->total;
    link_allow_bulk(from.link, peer, true);
    transfer_receiver_ask(&self->receiver, from, ++self->streams, &self->hash);
}

bool level_upload_data(level_upload *self, peer_id peer, const transfer_message *data,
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

static void accept_upload(level_upload *self)
{
    if (!self->saved) {
        error_format_prefix(&self->problem, "the level will not survive a restart");
        log_warning("%s", self->problem.message);
    }
    answer(self->uploader, TRANSFER_ACCEPTED, &self->hash,
           self->saved ? "" : self->problem.message);
    level_upload_discard(self);
}

void level_upload_step(level_upload *self, const loaded_level *served, uint64_t now_ns)
{
    if (self->phase == UPLOAD_RECEIVING)
        transfer_receiver_confirm(&self->receiver, self->uploader, now_ns);
    if (background_job_collect(&self->building)) {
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

loaded_level *level_upload_take(level_upload *self)
{
    if (self->phase != UPLOAD_READY)
        return NULL;
    self->phase = UPLOAD_TAKEN;
    return loaded_level_retain(self->built);
}
