/* Brings a room back from its recording, for `host --resume`. */
#pragma once

#include "server/sim/world.h"

typedef struct {
    world *world;            /* at the last written tick, with the recording's own config */
    loaded_level *level;     /* which the world borrows */
    loaded_level *die_model; /* NULL for the built-in die */
    /* True: the world is as it was, with its players still in their slots. False: it is a new,
     * empty world that adopted the game, as after a change of simulation revision. */
    bool exact;
    room_event *throws; /* of the latest game, for recorder_config.earlier_throws */
    uint32_t throw_count;
} resumed_room;

/* Logs a warning when the file is damaged or only the game could be kept. */
bool replay_resume(const char *path, resumed_room *room, error_info *error);
/* Releases every member that is not NULL: set those that you keep to NULL first. */
void resumed_room_free(resumed_room *room);
