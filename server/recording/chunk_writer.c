#include "server/recording/chunk_writer.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/thread.h"

#include <sodium.h>
#include <stdlib.h>

#define RETRY_NS (100 * MILLISECOND_NS)
#define THROW_LATE_NS (250 * MILLISECOND_NS)
#define CHUNK_LATE_NS (1000 * MILLISECOND_NS)
#define SETTLE_NS (2000 * MILLISECOND_NS)
#define HUNG_NS (10000 * MILLISECOND_NS)

enum { DEFAULT_BACKLOG_BYTES = 32 << 20, SLICE_BYTES = 1 << 20 };
enum { NOTHING_TAKEN = 1 }; /* a failure beside the system's, which are negative */

typedef struct job {
    struct job *next;
    mrec_chunk chunk;
    byte_buffer payload;
    loaded_level *level; /* in place of a payload */
    size_t weight;
    uint64_t due_ns;
    bool sync;
    bool placed; /* its chunk has an offset and a size */
} job;

struct chunk_writer {
    bool wait_for_disk;
    size_t backlog_max;
    recorder_disk disk;
    os_thread *thread;

    /* The thread's own. */
    file_handle file;
    ZSTD_CCtx *compressor;
    byte_buffer packed;
    mrec_index index;

    /* Under the lock, which is never held while the disk works. The thread reads those that it
     * alone writes without it. */
    thread_lock *lock;
    job *first, *last; /* a job stays queued until its last byte is written */
    size_t backlog;
    uint64_t bytes, errors;
    uint8_t hash_state[sizeof(crypto_generichash_state)]; /* of `bytes`; not aligned for use */
    uint32_t written_tick, synced_tick;
    uint64_t sync_due_ns;            /* 0 unless written bytes wait to be synced */
    int write_failure, sync_failure; /* the status of the last try */
    int lost_sync; /* that of any sync that failed: the system may have dropped what it held */
    bool closing, gave_up, finished, abandoned;
};

static int64_t write_to_file(void *context, file_handle file, const void *bytes, size_t size)
{
    (void)context;
    return file_write_some(file, bytes, size);
}

static int sync_file(void *context, file_handle file)
{
    (void)context;
    return file_sync(file);
}

static void writer_free(chunk_writer *writer)
{
    file_close(writer->file);
    ZSTD_freeCCtx(writer->compressor);
    bytes_free(&writer->packed);
    mrec_index_free(&writer->index);
    lock_destroy(writer->lock);
    free(writer);
}

static void notify_and_release(chunk_writer *writer)
{
    lock_notify(writer->lock);
    lock_release(writer->lock);
}

static void note_write_failure(chunk_writer *writer, int failure)
{
    lock_acquire(writer->lock);
    writer->errors += writer->write_failure == 0;
    writer->write_failure = failure;
    writer->gave_up = writer->closing || writer->wait_for_disk;
    lock_notify(writer->lock);
    uint64_t retry_ns = clock_now_ns() + RETRY_NS;
    while (!writer->gave_up && !writer->closing && lock_wait_until(writer->lock, retry_ns))
        continue;
    lock_release(writer->lock);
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
        if (written && done->sync && !writer->sync_due_ns)
            writer->sync_due_ns = clock_now_ns() + CHUNK_LATE_NS;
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
    int64_t count = writer->disk.write(writer->disk.context, writer->file, bytes.data,
                                       MIN(bytes.size, SLICE_BYTES));
    if (count <= 0)
        note_write_failure(writer, count < 0 ? (int)count : NOTHING_TAKEN);
    return (size_t)MAX(count, 0);
}

static void write_bytes(chunk_writer *writer, mrec_span bytes)
{
    crypto_generichash_state hash;
    memcpy(&hash, writer->hash_state, sizeof hash);
    do {
        size_t count = try_to_write(writer, bytes);
        crypto_generichash_update(&hash, bytes.data, count);
        bytes = (mrec_span){bytes.data + count, bytes.size - count};
        lock_acquire(writer->lock);
        memcpy(writer->hash_state, &hash, sizeof hash);
        writer->bytes += count;
        if (count > 0)
            writer->write_failure = 0;
        retire_jobs(writer);
        notify_and_release(writer);
    } while (bytes.size > 0 && !writer->gave_up);
}

static void sync_written(chunk_writer *writer)
{
    int failure = writer->disk.sync(writer->disk.context, writer->file);
    lock_acquire(writer->lock);
    writer->errors += failure && !writer->sync_failure;
    writer->sync_failure = failure;
    if (failure) {
        writer->lost_sync = failure;
    } else {
        writer->synced_tick = writer->written_tick;
        writer->sync_due_ns = 0;
    }
    notify_and_release(writer);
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
        lock_acquire(writer->lock);
        work = work->next;
        lock_release(writer->lock);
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
    lock_acquire(writer->lock);
    while (!writer->first && !writer->closing)
        lock_wait(writer->lock);
    job *work = writer->first;
    lock_release(writer->lock);
    return work;
}

static void write_end(chunk_writer *writer)
{
    byte_buffer payload = {0};
    mrec_index_write(&writer->index, writer->bytes, &payload);
    pack(writer, &(mrec_chunk){.kind = MREC_END, .tick = writer->written_tick}, &payload);
    write_packed(writer);
    if (!writer->wait_for_disk)
        sync_written(writer);
}

static void run(void *context)
{
    chunk_writer *writer = context;
    write_bytes(writer, (mrec_span){(const uint8_t *)MREC_SIGNATURE, MREC_SIGNATURE_BYTES});
    for (job *work = wait_for_job(writer); work; work = wait_for_job(writer)) {
        if (work->level)
            write_level(writer, work);
        else
            write_chunks(writer, work);
        if (writer->sync_due_ns)
            sync_written(writer);
    }
    write_end(writer);

    lock_acquire(writer->lock);
    writer->finished = true;
    bool abandoned = writer->abandoned;
    notify_and_release(writer);
    if (abandoned)
        writer_free(writer);
}

chunk_writer *writer_start(file_handle file, const recorder_config *config, error_info *error)
{
    chunk_writer *writer = memory_zeroed(1, sizeof *writer);
    writer->file = file;
    writer->wait_for_disk = config->wait_for_disk;
    writer->backlog_max =
        config->backlog_bytes_max ? config->backlog_bytes_max : DEFAULT_BACKLOG_BYTES;
    writer->disk =
        (recorder_disk){config->disk.write ? config->disk.write : write_to_file,
                        config->disk.sync ? config->disk.sync : sync_file, config->disk.context};
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, MREC_DIGEST_BYTES);
    memcpy(writer->hash_state, &hash, sizeof hash);
    writer->compressor = ZSTD_createCCtx();
    writer->lock = lock_create();
    writer->thread = thread_start(run, writer, error);
    if (writer->thread)
        return writer;
    writer_free(writer);
    return NULL;
}

static void enqueue(chunk_writer *writer, job work)
{
    job *queued = memory_copy(&work, sizeof work);
    queued->weight += sizeof work;
    queued->due_ns =
        clock_now_ns() + (work.chunk.flags & MREC_HAS_THROWS ? THROW_LATE_NS : CHUNK_LATE_NS);

    lock_acquire(writer->lock);
    while (writer->wait_for_disk && writer->backlog > writer->backlog_max)
        lock_wait(writer->lock);
    if (writer->first) {
        /* Whatever stands before an urgent chunk is as urgent. */
        writer->first->due_ns = MIN(writer->first->due_ns, queued->due_ns);
        writer->last->next = queued;
    } else {
        writer->first = queued;
    }
    writer->last = queued;
    writer->backlog += queued->weight;
    notify_and_release(writer);
}

void writer_add(chunk_writer *writer, mrec_chunk chunk, byte_buffer *payload, bool sync)
{
    /* A long evening's results, like a huge level, must not fill the backlog by themselves. */
    size_t weight = chunk.kind == MREC_RESULTS ? 0 : payload->capacity;
    enqueue(writer, (job){.chunk = chunk,
                          .payload = *payload,
                          .weight = weight,
                          .sync = sync && !writer->wait_for_disk});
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
    lock_acquire(writer->lock);
    size_t backlog = writer->wait_for_disk ? 0 : writer->backlog;
    lock_release(writer->lock);
    return (double)backlog / (double)writer->backlog_max;
}

static const char *failure_text(int failure)
{
    return failure == NOTHING_TAKEN ? "it takes nothing" : system_error_text(failure);
}

recorder_status writer_status(chunk_writer *writer)
{
    uint64_t now_ns = clock_now_ns();
    lock_acquire(writer->lock);
    recorder_status status = {writer->written_tick, writer->synced_tick, writer->bytes,
                              writer->errors};
    int failure = writer->write_failure ? writer->write_failure : writer->sync_failure;
    bool late = (!writer->wait_for_disk && writer->first && now_ns > writer->first->due_ns) ||
                (writer->sync_due_ns && now_ns > writer->sync_due_ns);
    lock_release(writer->lock);

    status.failing = failure != 0;
    status.in_trouble = failure || late;
    if (failure)
        snprintf(status.trouble, sizeof status.trouble,
                 "the recording cannot be written to the disk: %s", failure_text(failure));
    else if (late)
        snprintf(status.trouble, sizeof status.trouble,
                 "the disk is slow, and the recording has fallen behind");
    return status;
}

void writer_settle(chunk_writer *writer)
{
    uint64_t deadline_ns = clock_now_ns() + SETTLE_NS;
    lock_acquire(writer->lock);
    while ((writer->first || writer->sync_due_ns) && writer->errors == 0 &&
           lock_wait_until(writer->lock, deadline_ns))
        continue;
    lock_release(writer->lock);
}

static bool wait_for_finish(chunk_writer *writer)
{
    uint64_t bytes_before;
    do {
        bytes_before = writer->bytes;
        uint64_t deadline_ns = clock_now_ns() + HUNG_NS;
        while (!writer->finished && lock_wait_until(writer->lock, deadline_ns))
            continue;
    } while (!writer->finished && (writer->wait_for_disk || writer->bytes != bytes_before));
    return writer->finished;
}

bool writer_finish(chunk_writer *writer, mrec_digest *digest, error_info *error)
{
    os_thread *thread = writer->thread;
    crypto_generichash_state hash;
    lock_acquire(writer->lock);
    writer->closing = true;
    lock_notify(writer->lock);
    bool finished = wait_for_finish(writer);
    writer->abandoned = !finished;
    uint32_t tick = writer->written_tick;
    int failure = writer->write_failure, lost_sync = writer->lost_sync;
    memcpy(&hash, writer->hash_state, sizeof hash);
    lock_release(writer->lock);
    if (digest)
        crypto_generichash_final(&hash, digest->bytes, MREC_DIGEST_BYTES);

    if (!finished) {
        thread_detach(thread);
        return error_set(error, "the disk does not answer; the recording ends at tick %u", tick);
    }
    thread_join(thread);
    writer_free(writer);
    if (failure)
        return error_set(error, "cannot write: %s; the recording ends at tick %u",
                         failure_text(failure), tick);
    return !lost_sync || error_set(error, "the disk failed, and may have lost part of it: %s",
                                   failure_text(lost_sync));
}
