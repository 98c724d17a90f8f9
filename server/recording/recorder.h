/* Writes a world to a .mrec as it runs. The caller's thread only codes each tick; a thread of the
 * recorder's own compresses, writes and syncs. Call everything here from one thread. */
#pragma once

#include "common/platform/file_handle.h"
#include "common/results/results.h"
#include "proto/recording/head.h"
#include "server/sim/world.h"

typedef struct recorder recorder;

/* For tests to stand in for the disk. NULL selects file_write_some and file_sync. */
typedef struct {
    int64_t (*write)(void *context, file_handle file, const void *bytes, size_t size);
    int (*sync)(void *context, file_handle file);
    void *context;
} recorder_disk;

typedef struct {
    const char *path;        /* must not exist. NULL selects a fresh name in `folder` */
    const char *folder;      /* made if need be */
    loaded_level *die_model; /* NULL for the built-in die */
    mrec_origin origin;
    const results *earlier; /* a resumed room's, or NULL; they are copied */
    mrec_digest *digest;    /* if not NULL, recorder_close fills it, whether or not it succeeds */
    /* For offline runs: never drop a tick, never sync, and give up at the first error. */
    bool wait_for_disk;
    size_t backlog_bytes_max; /* of what may wait for the disk; 0 selects 32 MiB */
    recorder_disk disk;
} recorder_config;

typedef struct {
    uint32_t written_tick; /* everything up to this tick would survive kill -9 */
    uint32_t synced_tick;  /* and up to this one, a power cut */
    uint64_t bytes;        /* in the file */
    uint64_t errors;       /* failed writes and syncs, and gaps */
    bool in_trouble;       /* the disk is full, failing or slow now */
    bool failing;          /* worse than slow: it is no use waiting for it */
    char trouble[256];     /* then a line for administrators, which names no path */
} recorder_status;

/* Starts from the world as it stands, at any tick. Fails only if the file cannot be created. */
recorder *recorder_open(const recorder_config *config, const world *w, error_info *error);
const char *recorder_path(const recorder *r);

/* Call after every world_step, with what went in and what came out. A tick that ends a throw or a
 * game is synced at once; others are written within 50 ticks. When the backlog is full, ticks are
 * dropped until the disk has caught up; the file then goes on from a new checkpoint, which carries
 * the results that it missed. */
void recorder_tick(recorder *r, const frame *input, const world *w, world_events events);
/* An EVENT_CHAT or EVENT_NOTICE that everyone saw. It is stored with the next tick. */
void recorder_event(recorder *r, const room_event *event);
/* Leaves a gap, and goes on from `w` at its later tick. */
void recorder_skip_to(recorder *r, const world *w);

/* Cheap enough for every tick, and never waits for the disk. The recorder logs trouble itself. */
recorder_status recorder_get_status(recorder *r);

/* Ends the file at `w` and frees the recorder. Accepts NULL. False when the end could not be
 * written, or something may not have reached the disk: what was written before still opens. */
bool recorder_close(recorder *r, const world *w, error_info *error);
/* Frees a recorder whose file is to be deleted. */
void recorder_discard(recorder *r);
