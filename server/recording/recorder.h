/* Writes a world to a .mrec as it runs. The caller's thread only codes each tick; a thread of the
 * recorder's own compresses and writes. Call everything here from one thread. */
#pragma once

#include "server/sim/world.h"

#include <sys/types.h>

enum { CARRIED_THROWS_MAX = 32768 }; /* over a resume or a gap */

typedef struct recorder recorder;

typedef struct {
    const char *path;                 /* must not exist. NULL selects a fresh name in `folder` */
    const char *folder;               /* made if need be */
    loaded_level *die_model;          /* NULL for the built-in die */
    const room_event *earlier_throws; /* a resumed room's; they are copied */
    uint32_t earlier_throw_count;
    bool wait_for_disk; /* for offline runs: never drop a tick, and give up at the first error */
    size_t backlog_bytes_max; /* of what may wait for the disk; 0 selects 32 MiB */
    ssize_t (*write)(int file, const void *bytes, size_t size); /* NULL selects write(2) */
} recorder_config;

typedef struct {
    uint32_t written_tick; /* everything up to this tick would survive kill -9 */
    uint64_t bytes;        /* in the file */
    uint64_t errors;       /* failed writes, and gaps */
    bool in_trouble;       /* the disk is full, failing or slow now */
    char trouble[256];     /* then a line for administrators, which names no path */
} recorder_status;

/* Starts from the world as it stands, at any tick. Fails only if the file cannot be created. */
recorder *recorder_open(const recorder_config *config, const world *w, error_info *error);
const char *recorder_path(const recorder *r);

/* Call after every world_step, with what went in and what came out. A tick with an EVENT_RESULT
 * goes to the disk at once, and others within 50 ticks. When the backlog is full, ticks are dropped
 * until the disk has caught up; the file then goes on from a new checkpoint. */
void recorder_tick(recorder *r, const frame *input, const world *w, world_events events);
/* An EVENT_CHAT or EVENT_NOTICE that everyone saw. It is stored with the next tick. */
void recorder_event(recorder *r, const room_event *event);

/* Cheap enough for every tick, and never waits for the disk. The recorder logs trouble itself. */
recorder_status recorder_get_status(recorder *r);

/* Ends the file at `w` and frees the recorder. Accepts NULL. False when the end could not be
 * written: what was written before still opens. */
bool recorder_close(recorder *r, const world *w, error_info *error);
