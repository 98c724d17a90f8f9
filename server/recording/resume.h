/* Brings a room back from its recording. */
#pragma once

#include "common/results/results.h"
#include "proto/recording/head.h"
#include "server/sim/world.h"

typedef enum {
    RESUME_EXACTLY, /* if this build can simulate the recording, and agrees with it */
    /* A new, empty world adopts the games. Nothing that the recording holds is simulated. */
    RESUME_GAMES_ONLY,
} resume_mode;

typedef struct {
    world *world;            /* at the last written tick, with the recording's own config */
    loaded_level *level;     /* which the world borrows */
    loaded_level *die_model; /* NULL for the built-in die */
    bool exact;              /* the world is as it was, with its players still in their slots */
    results *results;        /* of the whole evening so far, all carried */
    mrec_origin origin;      /* for the next recording. Version 1 leaves its `evening` zero */
} resumed_room;

/* Logs a warning when the file is damaged or only the games could be kept. */
bool resume_room(const char *path, resume_mode mode, resumed_room *room, error_info *error);
/* Releases every member that is not NULL: set those that you keep to NULL first. */
void resumed_room_free(resumed_room *room);
