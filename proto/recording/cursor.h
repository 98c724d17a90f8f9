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

/* Read its members; change them only through the functions, unless noted. */
typedef struct {
    mrec_reader *reader;
    uint32_t tick;
    uint32_t poses_tick; /* when the players' poses in the view were taken */
    bool has_view, ended;
    bool skips_poses; /* may be set, to read games and events many times as fast */
    mrec_view_track *track;
    uint32_t changed;       /* the parts of the view that this place brought */
    mrec_event_list events; /* of this place */
    mrec_chunk carried;     /* the MREC_RESULTS chunk just before this checkpoint, or zeros */

    mrec_chunk chunk; /* that this place is in */
    uint8_t step;     /* ticks of it that have been read */
    mrec_sections sections;

    uint64_t next_offset;
    byte_buffer payload;
    mrec_stream state_stream, pose_stream;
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

static inline const game_state *mrec_cursor_game(const mrec_cursor *cursor, uint32_t table)
{
    return mrec_view_track_game(cursor->track, table);
}
