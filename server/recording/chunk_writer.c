#include "server/recording/chunk_writer.h"

#include "common/base/memory.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#define MILLISECOND_NS UINT64_C(1000000)
#define RETRY_NS (100 * MILLISECOND_NS)
#define THROW_LATE_NS (250 * MILLISECOND_NS)
#define CHUNK_LATE_NS (1000 * MILLISECOND_NS)
#define SETTLE_NS (2000 * MILLISECOND_NS)
#define HUNG_NS (10000 * MILLISECOND_NS)

enum { DEFAULT_BACKLOG_BYTES = 32 << 20, SLICE_BYTES = 1 << 20 };

typedef struct job {
    struct job *next;
    mrec_chunk chunk;
    byte_buffer payload;
    loaded_level *level; /* in place of a payload */
    size_t weight;
    uint64_t due_ns;
    bool placed; /* its chunk has an offset and a size */
} job;

struct chunk_writer {
    bool wait_for_disk;
    size_t backlog_max;
    ssize_t (*write)(int file, const void *bytes, size_t size);
    pthread_t thread;

    /* The thread's own. */
    int file;
    ZSTD_CCtx *compressor;
    byte_buffer packed;
    mrec_index index;

    /* Under the lock, which is never held while the disk works. The thread alone writes `bytes`,
     * `written_tick` and `gave_up`, and so reads them without it. */
    uv_mutex_t lock;
    uv_cond_t changed;
    job *first, *last; /* a job stays queued until its last byte is written */
    size_t backlog;
    uint64_t bytes, errors;
    uint32_t written_tick;
    int failure; /* the errno of the last write, or 0 */
    bool closing, gave_up, finished, abandoned;
};

static void writer_free(chunk_writer *writer)
{
    close(writer->file);
    ZSTD_freeCCtx(writer->compressor);
    bytes_free(&writer->packed);
    mrec_index_free(&writer->index);
    uv_cond_destroy(&writer->changed);
    uv_mutex_destroy(&writer->lock);
    free(writer);
}

static void announce_and_unlock(chunk_writer *writer)
{
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->lock);
}

/* False once the deadline has passed. */
static bool wait_until(chunk_writer *writer, uint64_t deadline_ns)
{
    uint64_t now_ns = uv_hrtime();
    return now_ns < deadline_ns &&
           uv_cond_timedwait(&writer->changed, &writer->lock, deadline_ns - now_ns) == 0;
}

static void note_failure(chunk_writer *writer, int failure)
{
    uv_mutex_lock(&writer->lock);
    writer->errors += writer->failure == 0;
    writer->failure = failure;
    writer->gave_up = writer->closing || writer->wait_for_disk;
    uv_cond_broadcast(&writer->changed);
    uint64_t retry_ns = uv_hrtime() + RETRY_NS;
    while (!writer->gave_up && !writer->closing && wait_until(writer, retry_ns))
        continue;
    uv_mutex_unlock(&writer->lock);
}

/* Under the lock. Once the thread has given up, jobs are dropped unwritten. */
static void retire_jobs(chunk_writer *writer)
{
    for (job *done = writer->first; done && done->placed; done = writer->first) {
        bool written = mrec_chunk_end(&done->chunk) <= writer->bytes;
        if (!written && !writer->gave_up)
            return;
        if (written && (done->chunk.kind == MREC_TICKS || done->chunk.kind == MREC_CHECKPOINT))
            writer->written_tick = done->chunk.tick + done->chunk.tick_count;
        writer->first = done->next;
        writer->backlog -= done->weight;
        free(done);
    }
}

/* Returns how many bytes the disk took. */
static size_t try_to_write(chunk_writer *writer, mrec_span bytes)
{
    if (writer->gave_up)
        return 0;
    ssize_t count = writer->write(writer->file, bytes.data, MIN(bytes.size, SLICE_BYTES));
    if (count == 0 || (count < 0 && errno != EINTR))
        note_failure(writer, count == 0 ? EIO : errno);
    return (size_t)MAX(count, 0);
}

static void write_bytes(chunk_writer *writer, mrec_span bytes)
{
    do {
        size_t count = try_to_write(writer, bytes);
        bytes = (mrec_span){bytes.data + count, bytes.size - count};
        uv_mutex_lock(&writer->lock);
        writer->bytes += count;
        if (count > 0)
            writer->failure = 0;
        retire_jobs(writer);
        announce_and_unlock(writer);
    } while (bytes.size > 0 && !writer->gave_up);
}

static void pack(chunk_writer *writer, mrec_chunk *chunk, byte_buffer *payload)
{
    bool plain = chunk->kind == MREC_HEAD || chunk->kind == MREC_END;
    chunk->offset = writer->bytes + writer->packed.size;
    mrec_chunk_write(chunk, mrec_span_of(payload), plain ? NULL : writer->compressor,
                     &writer->packed);
    mrec_index_note(&writer->index, chunk);
    bytes_free(payload);
}

static void write_packed(chunk_writer *writer)
{
    write_bytes(writer, mrec_span_of(&writer->packed));
    bytes_truncate(&writer->packed, 0);
}

/* All that waits goes in one write, so that a disk that is slow to answer still catches up. */
static void write_chunks(chunk_writer *writer, job *work)
{
    while (work && !work->level && writer->packed.size < SLICE_BYTES) {
        pack(writer, &work->chunk, &work->payload);
        work->placed = true;
        uv_mutex_lock(&writer->lock);
        work = work->next;
        uv_mutex_unlock(&writer->lock);
    }
    write_packed(writer);
}

/* Straight from the loaded level, since it may be huge and is compressed already. */
static void write_level(chunk_writer *writer, job *work)
{
    loaded_level *used = work->level;
    mrec_span file = mrec_span_of(&used->file), hash = {used->hash.bytes, LEVEL_HASH_BYTES};
    uint8_t header[MREC_HEADER_BYTES];
    work->chunk.offset = writer->bytes;
    work->chunk.size = (uint32_t)(file.size + hash.size);
    work->chunk.checksum = mrec_checksum(file, hash);
    work->placed = true;
    mrec_header_write(&work->chunk, header);
    mrec_index_note(&writer->index, &work->chunk);
    write_bytes(writer, (mrec_span){header, sizeof header});
    write_bytes(writer, file);
    write_bytes(writer, hash);
    loaded_level_release(used);
}

/* NULL when the writer is closing and nothing is left. */
static job *wait_for_job(chunk_writer *writer)
{
    uv_mutex_lock(&writer->lock);
    while (!writer->first && !writer->closing)
        uv_cond_wait(&writer->changed, &writer->lock);
    job *work = writer->first;
    uv_mutex_unlock(&writer->lock);
    return work;
}

static void write_end(chunk_writer *writer)
{
    byte_buffer payload = {0};
    mrec_index_write(&writer->index, writer->bytes, &payload);
    pack(writer, &(mrec_chunk){.kind = MREC_END, .tick = writer->written_tick}, &payload);
    write_packed(writer);
    /* A live room cannot be run again, so its file should outlast a power cut from here on. */
    if (!writer->wait_for_disk && fdatasync(writer->file) != 0 && errno != EINVAL)
        note_failure(writer, errno);
}

static void *run(void *context)
{
    chunk_writer *writer = context;
    write_bytes(writer, (mrec_span){(const uint8_t *)MREC_SIGNATURE, MREC_SIGNATURE_BYTES});
    for (job *work = wait_for_job(writer); work; work = wait_for_job(writer)) {
        if (work->level)
            write_level(writer, work);
        else
            write_chunks(writer, work);
    }
    write_end(writer);

    uv_mutex_lock(&writer->lock);
    writer->finished = true;
    bool abandoned = writer->abandoned;
    announce_and_unlock(writer);
    if (abandoned)
        writer_free(writer);
    return NULL;
}

/* With SIGXFSZ blocked, a limit on the size of files fails a write instead of ending the room. */
static int start_thread_without_signals(chunk_writer *writer)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int failure = pthread_create(&writer->thread, NULL, run, writer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

chunk_writer *writer_start(int file, const recorder_config *config, error_info *error)
{
    chunk_writer *writer = memory_zeroed(1, sizeof *writer);
    writer->file = file;
    writer->wait_for_disk = config->wait_for_disk;
    writer->backlog_max =
        config->backlog_bytes_max ? config->backlog_bytes_max : DEFAULT_BACKLOG_BYTES;
    writer->write = config->write ? config->write : write;
    writer->compressor = ZSTD_createCCtx();
    uv_mutex_init(&writer->lock);
    uv_cond_init(&writer->changed);
    int failure = start_thread_without_signals(writer);
    if (failure) {
        error_format(error, "cannot start the recording's thread: %s", strerror(failure));
        writer_free(writer);
        return NULL;
    }
    return writer;
}

static void enqueue(chunk_writer *writer, job work)
{
    job *queued = memory_copy(&work, sizeof work);
    queued->weight += sizeof work;
    queued->due_ns =
        uv_hrtime() + (work.chunk.flags & MREC_HAS_THROWS ? THROW_LATE_NS : CHUNK_LATE_NS);

    uv_mutex_lock(&writer->lock);
    while (writer->wait_for_disk && writer->backlog > writer->backlog_max)
        uv_cond_wait(&writer->changed, &writer->lock);
    if (writer->first) {
        /* Whatever stands before an urgent chunk is as urgent. */
        writer->first->due_ns = MIN(writer->first->due_ns, queued->due_ns);
        writer->last->next = queued;
    } else {
        writer->first = queued;
    }
    writer->last = queued;
    writer->backlog += queued->weight;
    announce_and_unlock(writer);
}

void writer_add(chunk_writer *writer, mrec_chunk chunk, byte_buffer *payload)
{
    enqueue(writer, (job){.chunk = chunk, .payload = *payload, .weight = payload->capacity});
    *payload = (byte_buffer){0};
}

void writer_add_level(chunk_writer *writer, loaded_level *level_used, uint32_t tick)
{
    /* One huge level must not fill the backlog, and yet only a few may wait in it. */
    size_t weight = MIN(level_used->file.size, writer->backlog_max / 4);
    enqueue(writer, (job){.chunk = {.kind = MREC_LEVEL, .tick = tick},
                          .level = loaded_level_retain(level_used),
                          .weight = weight});
}

double writer_load(chunk_writer *writer)
{
    uv_mutex_lock(&writer->lock);
    size_t backlog = writer->wait_for_disk ? 0 : writer->backlog;
    uv_mutex_unlock(&writer->lock);
    return (double)backlog / (double)writer->backlog_max;
}

recorder_status writer_status(chunk_writer *writer)
{
    uv_mutex_lock(&writer->lock);
    recorder_status status = {writer->written_tick, writer->bytes, writer->errors};
    int failure = writer->failure;
    bool late = !writer->wait_for_disk && writer->first && uv_hrtime() > writer->first->due_ns;
    uv_mutex_unlock(&writer->lock);

    status.in_trouble = failure || late;
    if (failure)
        snprintf(status.trouble, sizeof status.trouble,
                 "the recording cannot be written to the disk: %s", strerror(failure));
    else if (late)
        snprintf(status.trouble, sizeof status.trouble,
                 "the disk is slow, and the recording has fallen behind");
    return status;
}

void writer_settle(chunk_writer *writer)
{
    uint64_t deadline_ns = uv_hrtime() + SETTLE_NS;
    uv_mutex_lock(&writer->lock);
    while (writer->first && !writer->failure && wait_until(writer, deadline_ns))
        continue;
    uv_mutex_unlock(&writer->lock);
}

static bool wait_for_finish(chunk_writer *writer)
{
    uint64_t bytes_before;
    do {
        bytes_before = writer->bytes;
        uint64_t deadline_ns = uv_hrtime() + HUNG_NS;
        while (!writer->finished && wait_until(writer, deadline_ns))
            continue;
    } while (!writer->finished && (writer->wait_for_disk || writer->bytes != bytes_before));
    return writer->finished;
}

bool writer_finish(chunk_writer *writer, error_info *error)
{
    pthread_t thread = writer->thread;
    uv_mutex_lock(&writer->lock);
    writer->closing = true;
    uv_cond_broadcast(&writer->changed);
    bool finished = wait_for_finish(writer);
    writer->abandoned = !finished;
    uint32_t tick = writer->written_tick;
    int failure = writer->failure;
    uv_mutex_unlock(&writer->lock);

    if (!finished) {
        pthread_detach(thread);
        return error_set(error, "the disk does not answer; the recording ends at tick %u", tick);
    }
    pthread_join(thread, NULL);
    writer_free(writer);
    return !failure || error_set(error, "cannot write: %s; the recording ends at tick %u",
                                 strerror(failure), tick);
}
