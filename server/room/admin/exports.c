#include "server/room/admin/exports.h"

#include "common/base/memory.h"
#include "common/platform/background_job.h"
#include "common/platform/file_handle.h"
#include "common/platform/log.h"

#include <stdlib.h>

enum { WAITING_MAX = 2 * PLAYERS_MAX };

/* A file stays attached for a minute, so these bound the memory that requests can take. Results are
 * never stale: a request waits for the next file. The recording may be this old. */
static const uint32_t period_ticks[EXPORT_KIND_COUNT] = {TICK_HZ / 2, 2 * TICK_HZ, 30 * TICK_HZ};

typedef struct {
    member_ref asker;
    uint32_t request;
} waiter;

typedef struct {
    const char *path; /* to read `size` bytes from; NULL if `file` has them */
    uint32_t size;
    byte_buffer file;
    level_hash hash;
} file_job;

typedef struct {
    enum { FILE_IDLE, FILE_BEING_MADE, FILE_MADE } state;
    waiter *waiters;
    size_t count, capacity;
    size_t served_count; /* of those, how many asked before the file was begun */
    bool has_file;
    uint32_t made_tick, revision;
    background_job making; /* it has `job` */
    file_job job;
} export_file;

struct exports {
    exports_config uses;
    export_file kinds[EXPORT_KIND_COUNT];
};

exports *exports_create(const exports_config *config)
{
    exports *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    return self;
}

void exports_destroy(exports *self)
{
    for (export_file *a = self->kinds; a < self->kinds + EXPORT_KIND_COUNT; a++) {
        background_job_wait(&a->making);
        bytes_free(&a->job.file);
        free(a->waiters);
    }
    free(self);
}

static answer_code check_request(const exports *self, export_kind kind)
{
    if (self->kinds[kind].count == WAITING_MAX)
        return ANSWER_TOO_SOON;
    if (kind != EXPORT_RECORDING)
        return ANSWER_DONE;
    if (!self->uses.recorder)
        return ANSWER_NO_RECORDING;
    bool fits = recorder_get_status(self->uses.recorder).bytes <= SHARED_RECORDING_BYTES_MAX;
    return fits ? ANSWER_DONE : ANSWER_TOO_LARGE;
}

void exports_request(exports *self, export_kind kind, reply asked)
{
    answer_code code = check_request(self, kind);
    if (code != ANSWER_DONE) {
        reply_fail(&asked, code);
        reply_send(&asked, self->uses.roster);
        return;
    }
    export_file *a = &self->kinds[kind];
    a->waiters = memory_reserve(a->waiters, &a->capacity, a->count + 1, sizeof *a->waiters);
    a->waiters[a->count++] = (waiter){asked.asker, asked.answer.request};
}

static void make_file(void *context)
{
    file_job *job = context;
    if (job->path && job->size > 0) {
        file_handle file = file_open(job->path, FILE_OPEN_READ);
        int64_t size =
            file < 0 ? file : file_read_at(file, 0, bytes_extend(&job->file, job->size), job->size);
        file_close(file);
        if (size < 0)
            log_warning("cannot read %s: %s", job->path, system_error_text((int)size));
        bytes_truncate(&job->file, size < 0 ? 0 : (size_t)size);
    }
    job->size = (uint32_t)job->file.size;
    if (job->size > 0)
        job->hash = level_hash_of(job->file.data, job->file.size);
}

static void begin_file(exports *self, export_kind kind)
{
    export_file *a = &self->kinds[kind];
    a->job = (file_job){0};
    if (kind == EXPORT_RECORDING) {
        a->job.path = recorder_path(self->uses.recorder);
        a->job.size = (uint32_t)recorder_get_status(self->uses.recorder).bytes;
    } else {
        results_encode(self->uses.results, kind == EXPORT_RESULTS, &a->job.file);
    }
    a->state = FILE_BEING_MADE;
    a->served_count = a->count;
    a->made_tick = world_tick(self->uses.world);
    a->revision = results_revision(self->uses.results);
    background_job_start(&a->making, make_file, &a->job, self->uses.synchronous);
}

static void answer_waiters(exports *self, export_file *a, size_t count)
{
    reply made = {.answer = {.attachment = a->job.hash, .attachment_size = a->job.size}};
    if (a->has_file)
        reply_set(&made, ANSWER_DONE, "%u bytes are attached", a->job.size);
    else
        reply_set(&made, ANSWER_FAILED, "the room cannot read its recording");
    for (size_t i = 0; i < count; i++) {
        made.asker = a->waiters[i].asker;
        made.answer.request = a->waiters[i].request;
        reply_send(&made, self->uses.roster);
    }
    a->count -= count;
    memmove(a->waiters, a->waiters + count, a->count * sizeof *a->waiters);
}

static void serve_waiters(exports *self, export_kind kind)
{
    export_file *a = &self->kinds[kind];
    bool is_recent =
        a->has_file && world_tick(self->uses.world) - a->made_tick < period_ticks[kind];
    bool is_good = kind == EXPORT_RECORDING
                       ? is_recent
                       : a->has_file && a->revision == results_revision(self->uses.results);
    if (is_good && level_server_keep_attached(self->uses.level_server, &a->job.hash))
        answer_waiters(self, a, a->count);
    else if (!is_recent)
        begin_file(self, kind);
}

void exports_step(exports *self)
{
    for (export_kind kind = 0; kind < EXPORT_KIND_COUNT; kind++) {
        export_file *a = &self->kinds[kind];
        if (a->state == FILE_IDLE && a->count > 0)
            serve_waiters(self, kind);
        if (a->state == FILE_BEING_MADE && background_job_collect(&a->making))
            a->state = FILE_MADE;
        if (a->state != FILE_MADE || !announcer_has_passed(self->uses.announcer, a->made_tick))
            continue;
        a->state = FILE_IDLE;
        a->has_file = a->job.size > 0;
        if (a->has_file)
            level_server_attach(self->uses.level_server, &a->job.hash, &a->job.file);
        bytes_free(&a->job.file);
        answer_waiters(self, a, a->served_count);
    }
}
