/* Gives a room_rig a real recorder, on a disk that syncs only when the test lets it. */
#pragma once

#include "tests/support/room_rig.h"
#include "tests/support/scratch_folder.h"

#include <stdatomic.h>

typedef struct {
    room_rig *rig;
    results *ledger; /* the room's */
    recorder *recorder;
    scratch_folder folder;
    uint32_t files;
    atomic_bool stuck;
    atomic_int failure; /* of every sync, unless 0 */
    atomic_size_t written_bytes, synced_bytes;
} recorded_room;

recorded_room *recorded_room_create(room_rig_config config);
void recorded_room_destroy(recorded_room *self);

/* Waits until the disk has every result so far. */
void recorded_room_sync(recorded_room *self);
/* The room dies, and whatever was not synced is lost. */
void recorded_room_cut_power(recorded_room *self);
void recorded_room_resume(recorded_room *self);
/* Closes the recording and the room, and returns what a resume would read from the file. */
results *recorded_room_finish(recorded_room *self);
