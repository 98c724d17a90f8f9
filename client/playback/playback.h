/* Plays a recording from its view track, whatever build made it. Times are seconds from its start.
 * Only a few seconds of the file are in memory at once. */
#pragma once

#include "common/base/byte_source.h"
#include "common/model/event.h"
#include "common/model/picture.h"
#include "common/results/results.h"

#define PLAYBACK_SPEED_MIN 0.1
#define PLAYBACK_SPEED_MAX 16.0

enum { PLAYBACK_CHAT_MAX = 64 };

typedef struct playback playback;

typedef struct {
    double time_s;   /* of the result */
    bool champion;   /* the throw took the title */
    uint8_t outcome; /* a throw_outcome */
    uint8_t rank;
    uint8_t table;
    char name[NAME_BYTES];
} playback_mark;

/* Starts at 0 s, playing at speed 1. A cut or damaged file opens if its start does. Takes `source`,
 * which may be the NULL of an open that has filled `error`. */
playback *playback_open(byte_source *source, error_info *error);
void playback_close(playback *p); /* accepts NULL */

/* Moves on by `elapsed_s` of the viewer's time, unless paused, and pauses at the end. */
void playback_update(playback *p, double elapsed_s);
/* Clamps to the recording. Slow only when it has to load another level. */
void playback_seek(playback *p, double time_s);
/* Pauses, and moves by whole ticks, either way. */
void playback_step(playback *p, int32_t ticks);
/* Unpausing at the end starts again from the beginning. */
void playback_set_paused(playback *p, bool paused);
void playback_set_speed(playback *p, double speed); /* clamps */
/* Chooses the table whose game the picture holds. One that the room does not have shows the first.
 */
void playback_watch_table(playback *p, uint8_t table);

bool playback_paused(const playback *p);
double playback_speed(const playback *p);
double playback_time_s(const playback *p);
double playback_duration_s(const playback *p); /* shrinks if playing runs into damage */
/* NULL for a whole file; otherwise a line that says where it was cut short or damaged. */
const char *playback_problem(const playback *p);
/* Every throw, in order. */
const playback_mark *playback_marks(const playback *p, uint32_t *count);

/* These are valid until the next update, seek or step. */
room_picture playback_picture(const playback *p);
/* The results up to now. The first call reads through the file. */
const results *playback_results(playback *p);
/* What the last update or forward step passed. A seek passes nothing. */
const room_event *playback_events(const playback *p, uint32_t *count);
/* The latest EVENT_CHAT and EVENT_NOTICE up to now, oldest first. Their ticks are on the same
 * clock as the picture's poses->tick. */
const room_event *playback_chat(const playback *p, uint32_t *count);
