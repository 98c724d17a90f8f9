#include "proto/recording/cursor.h"

mrec_cursor mrec_cursor_create(mrec_reader *reader)
{
    return (mrec_cursor){.reader = reader,
                         .track = mrec_view_track_create(),
                         .next_offset = reader->body_offset,
                         .ended = reader->config.size == 0};
}

void mrec_cursor_free(mrec_cursor *cursor)
{
    mrec_view_track_destroy(cursor->track);
    mrec_event_list_free(&cursor->events);
    bytes_free(&cursor->payload);
    *cursor = (mrec_cursor){0};
}

void mrec_cursor_seek(mrec_cursor *cursor, const mrec_chunk *checkpoint)
{
    cursor->next_offset = checkpoint->offset;
    cursor->has_view = cursor->ended = false;
    cursor->step = cursor->chunk.tick_count = 0;
}

static bool fail(mrec_cursor *cursor, const char *cause)
{
    return mrec_damaged(cursor->reader, cursor->chunk.offset, cause);
}

static bool follows(const mrec_cursor *cursor, const mrec_chunk *chunk)
{
    if (!cursor->has_view)
        return chunk->kind == MREC_CHECKPOINT;
    if (chunk->kind == MREC_CHECKPOINT && chunk->flags & MREC_RESTARTS)
        return chunk->tick >= cursor->tick;
    return chunk->kind != MREC_HEAD && chunk->tick == cursor->tick;
}

/* Loads the next checkpoint or run of ticks. */
static bool enter_chunk(mrec_cursor *cursor)
{
    mrec_reader *reader = cursor->reader;
    mrec_chunk *chunk = &cursor->chunk;
    do {
        if (!mrec_read_header(reader, cursor->next_offset, chunk))
            return false;
        cursor->next_offset = mrec_chunk_end(chunk);
        if (chunk->kind == MREC_LEVEL && reader->care == MREC_THOROUGHLY) {
            bool sound = mrec_read_payload(reader, chunk, &cursor->payload);
            bytes_free(&cursor->payload);
            if (!sound)
                return false;
        }
    } while (chunk->kind == MREC_LEVEL);

    if (!follows(cursor, chunk))
        return fail(cursor, "a chunk is missing or out of order");
    if (chunk->kind == MREC_END ||
        !mrec_read_sections(reader, chunk, &cursor->payload, &cursor->sections))
        return false;
    cursor->step = 0;
    cursor->view_stream =
        (mrec_stream){wire_reader(cursor->sections.view.data, cursor->sections.view.size)};
    return true;
}

static bool read_events(mrec_cursor *cursor)
{
    bool last = cursor->step == cursor->chunk.tick_count;
    if (!mrec_events_take(&cursor->sections.events, cursor->step, &cursor->events) ||
        (last && cursor->sections.events.size > 0))
        return fail(cursor, "an event is malformed");
    for (size_t i = 0; i < cursor->events.count; i++)
        if (mrec_event_sort(&cursor->events.items[i]) & ~cursor->chunk.flags)
            return fail(cursor, "a chunk's header leaves out its throws or chat");
    return true;
}

static bool read_checkpoint(mrec_cursor *cursor)
{
    wire *w = &cursor->view_stream.bits;
    uint32_t parts = 0;
    mrec_view_track_reset(cursor->track);
    mrec_view_serialize(w, cursor->track, NULL, &parts);
    if (!wire_finish(w) || parts != MREC_VIEW_ALL)
        return fail(cursor, "a checkpoint's view is malformed");
    if (!read_events(cursor))
        return false;
    cursor->tick = cursor->poses_tick = cursor->chunk.tick;
    cursor->has_view = true;
    return true;
}

static bool read_tick(mrec_cursor *cursor)
{
    mrec_stream *stream = &cursor->view_stream;
    uint32_t parts = 0;
    if (mrec_stream_tick(stream, false))
        mrec_view_serialize(&stream->bits, cursor->track, NULL, &parts);
    if (++cursor->step == cursor->chunk.tick_count) {
        mrec_stream_end(stream);
        wire_finish(&stream->bits);
    }
    if (!wire_ok(&stream->bits))
        return fail(cursor, "the view track is malformed");
    if (!read_events(cursor))
        return false;
    cursor->tick++;
    if (parts & MREC_VIEW_PLAYERS || cursor->tick % MREC_POSE_EVERY_TICKS == 0)
        cursor->poses_tick = cursor->tick;
    return true;
}

mrec_place mrec_cursor_next(mrec_cursor *cursor)
{
    cursor->events.count = 0;
    if (!cursor->ended && (cursor->step < cursor->chunk.tick_count || enter_chunk(cursor))) {
        if (cursor->chunk.kind == MREC_TICKS && read_tick(cursor))
            return MREC_AT_TICK;
        if (cursor->chunk.kind == MREC_CHECKPOINT && read_checkpoint(cursor))
            return MREC_AT_CHECKPOINT;
    }
    cursor->events.count = 0;
    cursor->ended = true;
    return MREC_AT_END;
}
