/* A place in a recording, which moves forward a tick at a time and decodes the view as it goes. */
#pragma once

#include "proto/recording/coding.h"
#include "proto/recording/events.h"
#include "proto/recording/view_track.h"

typedef enum {
    MREC_AT_END, /* the reader's `ending` says of what sort */
    MREC_AT_TICK,
    MREC_AT_CHECKPOINT, /* at the same tick as before, unless its chunk has MREC_RESTARTS */
} mrec_place;

/* Read its members; change them only through the functions. */
typedef struct {
    mrec_reader *reader;
    uint32_t tick;
    uint32_t poses_tick; /* when the players' poses in the view were taken */
    bool has_view, ended;
    mrec_view_track *track;
    mrec_event_list events; /* of this place */

    mrec_chunk chunk; /* that this place is in */
    uint8_t step;     /* ticks of it that have been read */
    mrec_sections sections;

    uint64_t next_offset;
    byte_buffer payload;
    mrec_stream view_stream;
} mrec_cursor;

/* Before the first checkpoint. Borrows the reader, which cursors may share. */
mrec_cursor mrec_cursor_create(mrec_reader *reader);
void mrec_cursor_free(mrec_cursor *cursor);
/* Moves to just before a checkpoint of the reader's index. */
void mrec_cursor_seek(mrec_cursor *cursor, const mrec_chunk *checkpoint);
mrec_place mrec_cursor_next(mrec_cursor *cursor);

static inline const mrec_view *mrec_cursor_view(const mrec_cursor *cursor)
{
    return mrec_view_track_view(cursor->track);
}

static inline const game_state *mrec_cursor_game(const mrec_cursor *cursor)
{
    return mrec_view_track_game(cursor->track);
}
