#include "server/room/levels/level_upload.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/background_job.h"
#include "common/platform/log.h"
#include "server/room/levels/same_place.h"
#include "server/room/levels/uploaded_model.h"

#include <stdlib.h>

#define SAVED_NAME "level.mrl"
#define PATIENCE_NS (60 * SECOND_NS)
#define DECISION_NS (300 * SECOND_NS)

typedef enum {
    INCOMING_IDLE,
    INCOMING_RECEIVING,
    INCOMING_ASKING,
    /* From here on, another offer has to wait. */
    INCOMING_BUILDING, /* the job has `receiver`, `built`, `report` and `problem`, and the model */
    INCOMING_SAVING,   /* the job has `saved` and `problem` */
    INCOMING_READY,
    INCOMING_TAKEN,
} incoming_phase;

/* What starts afresh with each file. */
typedef struct {
    incoming_phase phase;
    level_hash hash;
    upload_source source;
    bool named; /* the uploader speaks protocol 2 */
    uint64_t expires_ns;
    transfer_receiver receiver;
    uint8_t told_percent;
    loaded_level *built;
    fit_report report;
    bool saved, moves_players;
    error_info problem, harm;
} incoming;

struct level_upload {
    size_t bytes_max;
    bool synchronous;
    char saved_path[PATH_BYTES]; /* empty for nowhere */
    level_harm_check *harm_check;
    void *harm_context;

    transfer_route uploader; /* PEER_NONE while they are away */
    uint32_t streams;
    incoming file;
    background_job job;
    uploaded_model *model;
    upload_source running; /* of the level that the room runs on, if it was uploaded */
};

bool level_server_saved_level(const char *data_folder, char path[PATH_BYTES])
{
    return path_join(path, data_folder, SAVED_NAME) && file_exists(path);
}

level_upload *level_upload_create(const level_server_config *config)
{
    level_upload *self = memory_zeroed(1, sizeof *self);
    size_t bytes_max = config->upload_bytes_max;
    self->bytes_max = bytes_max ? MIN(bytes_max, LEVEL_BYTES_MAX) : LEVEL_UPLOAD_BYTES_DEFAULT;
    self->synchronous = config->synchronous;
    self->uploader = (transfer_route){config->link, PEER_NONE};
    self->model = uploaded_model_create(config->data_folder);
    if (!config->data_folder || !path_join(self->saved_path, config->data_folder, SAVED_NAME))
        self->saved_path[0] = '\0';
    return self;
}

static void discard(level_upload *self)
{
    background_job_wait(&self->job);
    bytes_free(&self->file.receiver.file);
    loaded_level_release(self->file.built);
    memset(&self->file, 0, sizeof self->file);
    self->uploader.peer = PEER_NONE;
}

void level_upload_destroy(level_upload *self)
{
    uploaded_model_cancel(self->model);
    discard(self);
    uploaded_model_destroy(self->model);
    free(self);
}

void level_upload_set_harm_check(level_upload *self, level_harm_check *check, void *context)
{
    self->harm_check = check;
    self->harm_context = context;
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
    answer(self->uploader, TRANSFER_REFUSED, &self->file.hash, why);
    discard(self);
}

/* Leaves a baked level in the receiver's buffer. That is empty if the model was here already. */
static bool check_and_bake(level_upload *self)
{
    incoming *file = &self->file;
    byte_buffer *bytes = &file->receiver.file;
    if (bytes->size > 0) {
        level_hash actual = level_hash_of(bytes->data, bytes->size);
        if (!level_hash_equal(&actual, &file->hash))
            return error_set(&file->problem, "the level that arrived does not match its hash");
    }
    if (!file->source.is_model)
        return true;
    return (bytes->size == 0 || uploaded_model_store(self->model, file->source.name, &file->hash,
                                                     bytes, &file->problem)) &&
           uploaded_model_bake(self->model, &file->source, bytes, &file->report, &file->problem);
}

static void build(void *context)
{
    level_upload *self = context;
    incoming *file = &self->file;
    if (file->built || !check_and_bake(self))
        return;
    file->built = loaded_level_create(&file->receiver.file, LEVEL_SIMULATED, &file->problem);
    if (file->built && file->built->contents.spawn_count == 0) {
        error_format(&file->problem, "the level has no floor that a player can stand on: check its "
                                     "scale and its up axis with moonroom-import inspect");
        loaded_level_release(file->built);
        file->built = NULL;
    }
}

static void save(void *context)
{
    level_upload *self = context;
    const byte_buffer *bytes = &self->file.built->file;
    self->file.saved =
        !self->saved_path[0] ||
        file_write(self->saved_path, bytes->data, bytes->size, FILE_SHARED, &self->file.problem);
}

static void start_job(level_upload *self, incoming_phase phase)
{
    self->file.phase = phase;
    self->file.told_percent = UINT8_MAX;
    background_job_start(&self->job, phase == INCOMING_BUILDING ? build : save, self,
                         self->synchronous);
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

/* Keeps what has arrived if the same file is offered again. */
static void take_up(level_upload *self, transfer_route from, const transfer_message *offer)
{
    incoming *file = &self->file;
    if (file->phase != INCOMING_IDLE && self->uploader.peer != from.peer)
        answer(self->uploader, TRANSFER_REFUSED, &file->hash, "a newer upload took its place");
    if (file->phase != INCOMING_RECEIVING || !level_hash_equal(&offer->hash, &file->hash) ||
        offer->total != file->receiver.total)
        discard(self);
    self->uploader = from;
    file->hash = offer->hash;
    file->named = offer->kind == TRANSFER_OFFER_NAMED;
    file->source = file->named ? offer->source : (upload_source){0};
}

void level_upload_offer(level_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, loaded_level *served, uint64_t now_ns)
{
    transfer_route from = {self->uploader.link, peer};
    incoming *file = &self->file;
    error_info error;
    if (!may_offer(self, administrator, offer->total, &error)) {
        answer(from, TRANSFER_REFUSED, &offer->hash, error.message);
        return;
    }
    if (file->phase >= INCOMING_BUILDING) {
        answer(from, TRANSFER_BUSY, &offer->hash, "");
        return;
    }
    take_up(self, from, offer);

    /* The running level need not travel, but it must still become the one that is kept. */
    bool is_model = file->source.is_model;
    if (!is_model && served && level_hash_equal(&offer->hash, &served->hash))
        file->built = loaded_level_retain(served);
    if (file->built || (is_model && uploaded_model_is(self->model, &offer->hash))) {
        bytes_free(&file->receiver.file);
        start_job(self, INCOMING_BUILDING);
        return;
    }
    file->phase = INCOMING_RECEIVING;
    file->expires_ns = now_ns + PATIENCE_NS;
    file->receiver.total = offer->total;
    link_allow_bulk(from.link, peer, true);
    transfer_receiver_ask(&file->receiver, from, ++self->streams, &file->hash);
}

bool level_upload_data(level_upload *self, peer_id peer, const transfer_message *data,
                       uint64_t now_ns)
{
    incoming *file = &self->file;
    if (file->phase != INCOMING_RECEIVING || peer != self->uploader.peer ||
        data->stream != file->receiver.stream)
        return true;
    if (!transfer_receiver_take(&file->receiver, data))
        return false;
    file->expires_ns = now_ns + PATIENCE_NS;
    if (transfer_receiver_complete(&file->receiver)) {
        file->receiver.next_confirm_ns = 0;
        transfer_receiver_confirm(&file->receiver, self->uploader, now_ns);
        start_job(self, INCOMING_BUILDING);
    }
    return true;
}

void level_upload_decision(level_upload *self, peer_id peer, const transfer_message *decision)
{
    if (self->file.phase != INCOMING_ASKING || peer != self->uploader.peer ||
        !level_hash_equal(&decision->hash, &self->file.hash))
        return;
    self->file.harm.message[0] = '\0';
    if (decision->go_on)
        start_job(self, INCOMING_SAVING);
    else
        refuse(self, "the upload was cancelled, and the room is as it was");
}

void level_upload_forget(level_upload *self, peer_id peer)
{
    if (self->uploader.peer != peer)
        return;
    self->uploader.peer = PEER_NONE;
    if (self->file.phase == INCOMING_ASKING)
        refuse(self, "its uploader left without agreeing to end a game");
}

static void tell_progress(level_upload *self)
{
    incoming *file = &self->file;
    uint8_t percent = uploaded_model_percent(self->model);
    if (!file->source.is_model || percent == file->told_percent)
        return;
    file->told_percent = percent;
    transfer_send(
        self->uploader,
        &(transfer_message){.kind = TRANSFER_BAKING, .hash = file->hash, .percent = percent});
}

/* A protocol 1 uploader cannot be asked, and is told afterwards. */
static void finish_building(level_upload *self, const loaded_level *served, uint64_t now_ns)
{
    incoming *file = &self->file;
    if (!file->built) {
        refuse(self, file->problem.message);
        return;
    }
    if (file->source.is_model) {
        file->source.fit = file->report.applied;
        transfer_send(self->uploader, &(transfer_message){.kind = TRANSFER_REPORT,
                                                          .hash = file->hash,
                                                          .report = file->report});
    }
    bool changes = !served || !level_hash_equal(&served->hash, &file->built->hash);
    file->moves_players = served && !same_place(served, &self->running, file->built, &file->source);
    bool harms = changes && self->harm_check &&
                 self->harm_check(self->harm_context, file->built, &file->harm);
    if (!harms)
        file->harm.message[0] = '\0';
    if (!harms || !file->named) {
        start_job(self, INCOMING_SAVING);
    } else if (self->uploader.peer == PEER_NONE) {
        refuse(self, "it would end a game, and its uploader has left");
    } else {
        file->phase = INCOMING_ASKING;
        file->expires_ns = now_ns + DECISION_NS;
        answer(self->uploader, TRANSFER_QUESTION, &file->hash, file->harm.message);
    }
}

/* The importer has already warned of the hot spots of a model that it has just baked. */
static void gather_warnings(const incoming *file, byte_buffer *text)
{
    const level *contents = &file->built->contents;
    bool came_baked = !file->source.name[0] || text_ends_with_nocase(file->source.name, ".mrl");
    bytes_printf(text, "%s", file->harm.message);
    if (!file->saved)
        bytes_printf(text, "%s%s", text->size ? "; " : "", file->problem.message);
    if (came_baked && contents->hot_spot_count > 0)
        bytes_printf(text, "%swalking near %.1f, %.1f, %.1f may slow the room: the level has %u %s",
                     text->size ? "; " : "", contents->hot_spots[0].x, contents->hot_spots[0].y,
                     contents->hot_spots[0].z, contents->hot_spot_count,
                     contents->hot_spot_count > 1 ? "hot spots" : "hot spot");
}

static void accept_upload(level_upload *self)
{
    incoming *file = &self->file;
    if (!file->saved) {
        error_format_prefix(&file->problem, "the level will not survive a restart");
        log_warning("%s", file->problem.message);
    }
    log_info("the room now runs on the upload %s, of %u triangles",
             file->source.name[0] ? file->source.name : "with no name",
             level_triangles(&file->built->contents));
    byte_buffer warnings = {0};
    gather_warnings(file, &warnings);
    answer(self->uploader, TRANSFER_ACCEPTED, &file->hash, (const char *)warnings.data);
    bytes_free(&warnings);
    self->running = file->source;
    discard(self);
}

static const char *expiry_text(incoming_phase phase)
{
    return phase == INCOMING_RECEIVING ? "nothing more of the level arrived for a minute"
           : phase == INCOMING_ASKING  ? "nobody agreed to end the game"
           : phase == INCOMING_TAKEN   ? "the room could not switch to the level"
                                       : NULL;
}

void level_upload_step(level_upload *self, const loaded_level *served, uint64_t now_ns)
{
    incoming *file = &self->file;
    if (file->phase == INCOMING_RECEIVING)
        transfer_receiver_confirm(&file->receiver, self->uploader, now_ns);
    if (file->phase == INCOMING_BUILDING) {
        tell_progress(self);
        if (background_job_collect(&self->job))
            finish_building(self, served, now_ns);
    }
    if (file->phase == INCOMING_SAVING && background_job_collect(&self->job)) {
        file->phase = INCOMING_READY;
        file->expires_ns = now_ns + PATIENCE_NS;
    }

    if (file->phase >= INCOMING_READY && served &&
        level_hash_equal(&served->hash, &file->built->hash))
        accept_upload(self);
    else if (expiry_text(file->phase) && now_ns >= file->expires_ns)
        refuse(self, expiry_text(file->phase));
}

loaded_level *level_upload_take(level_upload *self)
{
    if (self->file.phase != INCOMING_READY)
        return NULL;
    self->file.phase = INCOMING_TAKEN;
    return loaded_level_retain(self->file.built);
}

bool level_upload_moves_players(const level_upload *self)
{
    return self->file.moves_players;
}
