/* The thread that compresses chunks, appends them to a file and syncs it. A write that fails is
 * tried again from the byte where it stopped, so the file is always the beginning of a sound
 * recording. */
#pragma once

#include "proto/recording/chunk.h"
#include "server/recording/recorder.h"

typedef struct chunk_writer chunk_writer;

/* Takes `file`, which is empty. Of the config it uses what concerns the disk. */
chunk_writer *writer_start(file_handle file, const recorder_config *config, error_info *error);

/* These queue a chunk whatever the backlog, or with wait_for_disk wait until it has room. The first
 * takes `payload`, and leaves it empty; the second holds a reference until it is written. */
void writer_add(chunk_writer *writer, mrec_chunk chunk, byte_buffer *payload, bool sync);
void writer_add_level(chunk_writer *writer, loaded_level *level_used, uint32_t tick);

/* The backlog, as a share of what is allowed. Always 0 with wait_for_disk. */
double writer_load(chunk_writer *writer);
recorder_status writer_status(chunk_writer *writer);
/* Waits until all is synced or the disk has failed, for at most two seconds. */
void writer_settle(chunk_writer *writer);

/* Writes what is queued and the index, and frees the writer. It gives up at a write that fails, and
 * on a disk that has taken nothing for ten seconds. `digest`, which may be NULL, is of the bytes
 * that the disk took. */
bool writer_finish(chunk_writer *writer, mrec_digest *digest, error_info *error);
