#include "proto/recording/cursor.h"

#include "proto/recording/version_1.h"

mrec_cursor mrec_cursor_create(mrec_reader *reader)
{
    return (mrec_cursor){.reader = reader,
                         .track = mrec_view_track_create(),
                         .next_offset = reader->body_offset,
                         .ended = reader->head.config.size == 0};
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
    bool restarts = chunk->kind == MREC_CHECKPOINT && chunk->flags & MREC_RESTARTS;
    if (cursor->carried.kind && !restarts)
        return false;
    if (!cursor->has_view)
        return chunk->kind == MREC_CHECKPOINT;
    if (restarts)
        return chunk->tick >= cursor->tick;
    return chunk->kind != MREC_HEAD && chunk->kind != MREC_RESULTS && chunk->tick == cursor->tick;
}

/* Reads headers up to one that is not of a level or of carried results. */
static bool find_chunk(mrec_cursor *cursor)
{
    mrec_reader *reader = cursor->reader;
    mrec_chunk *chunk = &cursor->chunk;
    cursor->carried = (mrec_chunk){0};
    while (mrec_read_header(reader, cursor->next_offset, chunk)) {
        cursor->next_offset = mrec_chunk_end(chunk);
        if (chunk->kind == MREC_RESULTS && !cursor->carried.kind) {
            cursor->carried = *chunk;
        } else if (chunk->kind != MREC_LEVEL) {
            return true;
        } else if (reader->care == MREC_THOROUGHLY) {
            bool sound = mrec_read_payload(reader, chunk, &cursor->payload);
            bytes_free(&cursor->payload);
            if (!sound)
                return false;
        }
    }
    return false;
}

/* Loads the next checkpoint or run of ticks. */
static bool enter_chunk(mrec_cursor *cursor)
{
    mrec_reader *reader = cursor->reader;
    mrec_chunk *chunk = &cursor->chunk;
    if (!find_chunk(cursor))
        return false;
    if (!follows(cursor, chunk))
        return fail(cursor, "a chunk is missing or out of order");
    if (chunk->kind == MREC_END ||
        !mrec_read_sections(reader, chunk, &cursor->payload, &cursor->sections))
        return false;
    cursor->step = 0;
    const mrec_sections *sections = &cursor->sections;
    cursor->state_stream = (mrec_stream){wire_reader(sections->state.data, sections->state.size)};
    cursor->pose_stream = (mrec_stream){
        wire_reader(sections->poses.data, cursor->skips_poses ? 0 : sections->poses.size)};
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

/* One record, which may hold only `allowed` parts. */
static void read_record(mrec_cursor *cursor, wire *w, uint32_t allowed)
{
    uint32_t parts = 0;
    if (cursor->reader->head.version == 1)
        mrec_view_read_version_1(w, cursor->track, &parts);
    else if (mrec_view_serialize(w, cursor->track, NULL, &parts))
        wire_require(w, (parts & ~allowed) == 0);
    cursor->changed |= parts;
}

static bool read_checkpoint(mrec_cursor *cursor)
{
    wire *state = &cursor->state_stream.bits, *poses = &cursor->pose_stream.bits;
    mrec_view_track_reset(cursor->track);
    read_record(cursor, state, MREC_VIEW_STATE);
    if (poses->bit_limit > 0)
        read_record(cursor, poses, MREC_VIEW_POSES);
    uint32_t passed_over = cursor->skips_poses ? MREC_VIEW_POSES : 0;
    if (!wire_finish(state) || !wire_finish(poses) ||
        (cursor->changed | passed_over) != MREC_VIEW_ALL)
        return fail(cursor, "a checkpoint's view is malformed");
    if (!read_events(cursor))
        return false;
    cursor->tick = cursor->poses_tick = cursor->chunk.tick;
    cursor->has_view = true;
    return true;
}

static bool read_stream(mrec_cursor *cursor, mrec_stream *stream, uint32_t allowed)
{
    if (mrec_stream_tick(stream, false))
        read_record(cursor, &stream->bits, allowed);
    if (cursor->step < cursor->chunk.tick_count)
        return wire_ok(&stream->bits);
    mrec_stream_end(stream);
    return wire_finish(&stream->bits);
}

static bool read_tick(mrec_cursor *cursor)
{
    cursor->step++;
    if (!read_stream(cursor, &cursor->state_stream, MREC_VIEW_STATE) ||
        !read_stream(cursor, &cursor->pose_stream, MREC_VIEW_POSES))
        return fail(cursor, "the view track is malformed");
    if (!read_events(cursor))
        return false;
    cursor->tick++;
    if (cursor->changed & MREC_VIEW_PLAYERS || cursor->tick % MREC_POSE_EVERY_TICKS == 0)
        cursor->poses_tick = cursor->tick;
    return true;
}

mrec_place mrec_cursor_next(mrec_cursor *cursor)
{
    cursor->events.count = cursor->changed = 0;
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
