#include "client/session/transfer/upload_flow.h"

#include "client/storage/kept_fits.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/character/character_input.h"

#include <assert.h>
#include <stdlib.h>

enum { UNDO_STEPS_MAX = 32 };

#define SCALE_STEP 1.25

/* A fit that the room has run on. */
typedef struct {
    level_fit applied;
    bool corrected; /* by the host, and so worth keeping */
} fit_version;

struct upload_flow {
    uploader *sender;
    storage *storage;
    model_baker *baker;

    char *model; /* its path or its name; NULL for a baked level */
    uint64_t model_size;
    bool bakes_here, baking;
    fit_version versions[UNDO_STEPS_MAX]; /* the last is in use */
    uint32_t version_count;

    /* Of the upload under way. */
    bool ended_untold, corrects, undoes;
    fit_report report;

    upload_status status;
};

upload_flow *upload_flow_create(uploader *sender, storage *store, model_baker *baker)
{
    upload_flow *self = memory_zeroed(1, sizeof *self);
    self->sender = sender;
    self->storage = store;
    self->baker = baker;
    return self;
}

void upload_flow_destroy(upload_flow *self)
{
    free(self->model);
    free(self);
}

static bool under_way(const upload_flow *self)
{
    return self->status.phase != UPLOAD_NONE && self->status.phase < UPLOAD_DONE;
}

static void finish(upload_flow *self, upload_phase phase, const char *text)
{
    self->status.phase = phase;
    text_copy(self->status.text, sizeof self->status.text, text);
    self->baking = false;
    self->ended_untold = true;
}

void upload_flow_fail(upload_flow *self, const char *why)
{
    if (!under_way(self))
        return;
    uploader_abandon(self->sender);
    finish(self, UPLOAD_FAILED, why);
}

static void begin_attempt(upload_flow *self, bool corrects)
{
    upload_status *status = &self->status;
    status->phase = UPLOAD_SENDING;
    status->bytes_done = status->bytes_total = status->percent = 0;
    status->text[0] = '\0';
    self->corrects = corrects;
    self->ended_untold = self->undoes = self->baking = false;
}

static const char *last_part(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

static void begin_file(upload_flow *self, const char *path, bool is_model, uint64_t size)
{
    uploader_abandon(self->sender);
    free(self->model);
    self->model = is_model ? memory_copy_text(path) : NULL;
    self->model_size = size;
    self->version_count = 0;
    self->status = (upload_status){0};
    text_clean(self->status.name, UPLOAD_NAME_BYTES, last_part(path), strlen(last_part(path)));
    begin_attempt(self, false);
}

static upload_source source_of(const upload_flow *self, bool is_model, const level_fit *fit)
{
    upload_source source = {.is_model = is_model, .fit = *fit};
    memcpy(source.name, self->status.name, UPLOAD_NAME_BYTES);
    return source;
}

void upload_flow_level(upload_flow *self, byte_buffer *file, const upload_source *source)
{
    begin_file(self, source->name, false, file->size);
    upload_source cleaned = source_of(self, false, &source->fit);
    uploader_send(self->sender, file, &cleaned);
}

static level_fit first_fit(upload_flow *self, const level_fit *chosen)
{
    level_fit fit = chosen ? *chosen : (level_fit){.automatic = true};
    self->status.kept_choices = self->corrects =
        !chosen && kept_fit_read(self->storage, self->model, self->model_size, &fit);
    return fit;
}

void upload_flow_model(upload_flow *self, const char *name, byte_buffer *file, const level_fit *fit)
{
    bool is_model = fit || !level_file_recognised(file->data, file->size);
    begin_file(self, name, is_model, file->size);
    self->bakes_here = false;
    level_fit first = is_model ? first_fit(self, fit) : (level_fit){0};
    upload_source source = source_of(self, is_model, &first);
    uploader_send(self->sender, file, &source);
}

static void bake_here(upload_flow *self, const level_fit *fit)
{
    self->baker->start(self->baker, self->model, fit);
    self->baking = true;
    self->status.phase = UPLOAD_BUILDING;
}

void upload_flow_path(upload_flow *self, const char *path, const level_fit *fit)
{
    assert(self->baker);
    begin_file(self, path, true, self->baker->file_size(path));
    self->bakes_here = true;
    level_fit as_baked = {0};
    level_fit first =
        first_fit(self, !fit && text_ends_with_nocase(path, ".mrl") ? &as_baked : fit);
    bake_here(self, &first);
}

void upload_flow_refit_to(upload_flow *self, const level_fit *fit)
{
    assert(self->model && !under_way(self));
    begin_attempt(self, true);
    if (self->bakes_here)
        bake_here(self, fit);
    else
        uploader_refit(self->sender, fit);
}

bool upload_flow_can_refit(const upload_flow *self, fit_step step)
{
    return self->status.fitted && !under_way(self) && (step != FIT_UNDO || self->version_count > 1);
}

static level_fit corrected(level_fit fit, fit_step step, const player_pose *here)
{
    if (step == FIT_BIGGER || step == FIT_SMALLER)
        return level_fit_scaled(fit, step == FIT_BIGGER ? SCALE_STEP : 1 / SCALE_STEP);
    if (step == FIT_TURN_UPRIGHT)
        return level_fit_turned(fit);
    if (step == FIT_START_HERE) {
        fit.has_start = true;
        fit.start = here->feet;
        fit.start_degrees = (float)here->facing * (360.0f / HEADING_STEPS);
    } else {
        fit.has_table = true;
        fit.table = here->feet;
    }
    return fit;
}

void upload_flow_refit(upload_flow *self, fit_step step, const player_pose *here)
{
    assert(upload_flow_can_refit(self, step));
    const fit_version *now = &self->versions[self->version_count - 1];
    level_fit fit = step == FIT_UNDO   ? now[-1].applied
                    : step == FIT_AUTO ? (level_fit){.automatic = true}
                                       : corrected(now->applied, step, here);
    upload_flow_refit_to(self, &fit);
    self->undoes = step == FIT_UNDO;
    self->corrects = step != FIT_AUTO;
}

static void follow_bake(upload_flow *self)
{
    bake_result baked;
    if (!self->baker->poll(self->baker, &self->status.percent, &baked))
        return;
    self->baking = false;
    if (baked.level.size == 0) {
        finish(self, UPLOAD_FAILED, baked.error.message);
        return;
    }
    self->report = baked.report;
    upload_source source = source_of(self, false, &baked.report.applied);
    uploader_send(self->sender, &baked.level, &source);
}

static void note_fitted(upload_flow *self)
{
    if (self->undoes) {
        self->version_count--;
    } else {
        if (self->version_count == UNDO_STEPS_MAX)
            memmove(self->versions, self->versions + 1,
                    --self->version_count * sizeof *self->versions);
        self->versions[self->version_count++] = (fit_version){self->report.applied, self->corrects};
    }
    const fit_version *now = &self->versions[self->version_count - 1];
    if (now->corrected || self->version_count > 1 || self->undoes)
        kept_fit_write(self->storage, self->model, self->model_size,
                       now->corrected ? &now->applied : NULL);
    self->status.fitted = self->report.applied.scale > 0;
    self->status.report = self->report;
}

static void follow_upload(upload_flow *self)
{
    static const upload_phase phases[] = {
        [PROGRESS_MOVING] = UPLOAD_SENDING, [PROGRESS_BUILDING] = UPLOAD_BUILDING,
        [PROGRESS_ASKING] = UPLOAD_ASKING,  [PROGRESS_DONE] = UPLOAD_DONE,
        [PROGRESS_FAILED] = UPLOAD_FAILED,
    };
    transfer_status sent = uploader_status(self->sender);
    upload_status *status = &self->status;
    status->phase = phases[sent.phase];
    status->hash = *uploader_hash(self->sender);
    status->bytes_done = sent.bytes_done;
    status->bytes_total = sent.bytes_total;
    text_copy(status->text, sizeof status->text, sent.text);
    if (!self->bakes_here)
        status->percent = uploader_baked_percent(self->sender);
    if (uploader_report(self->sender))
        self->report = *uploader_report(self->sender);
    if (status->phase == UPLOAD_DONE && self->model)
        note_fitted(self);
    self->ended_untold = !under_way(self);
}

bool upload_flow_step(upload_flow *self)
{
    if (self->baking)
        follow_bake(self);
    if (!self->baking && under_way(self))
        follow_upload(self);
    bool ended = self->ended_untold;
    self->ended_untold = false;
    return ended;
}

const upload_status *upload_flow_status(const upload_flow *self)
{
    return &self->status;
}
