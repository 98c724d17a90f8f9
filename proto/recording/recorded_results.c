#include "proto/recording/recorded_results.h"

void mrec_results_note_games(results *list, const mrec_cursor *cursor)
{
    for (uint32_t table = 0; table < mrec_cursor_view(cursor)->layout.count; table++)
        results_note_game(list, mrec_cursor_game(cursor, table), cursor->tick);
}

static results *read_carried(const mrec_cursor *cursor)
{
    byte_buffer payload = {0};
    results *carried = NULL;
    if (mrec_read_payload(cursor->reader, &cursor->carried, &payload)) {
        carried = results_decode(payload.data, payload.size);
        if (!carried)
            mrec_damaged(cursor->reader, cursor->carried.offset,
                         "the carried results are malformed");
    }
    bytes_free(&payload);
    return carried;
}

bool mrec_results_carried(const mrec_cursor *cursor, results **carried)
{
    *carried = cursor->carried.kind ? read_carried(cursor) : NULL;
    if (cursor->carried.kind && !*carried)
        return false;
    /* Version 1 carries throws among a checkpoint's events. */
    for (size_t i = 0; i < cursor->events.count; i++) {
        if (cursor->events.items[i].kind != EVENT_RESULT)
            continue;
        if (!*carried) {
            *carried = results_create(cursor->tick);
            mrec_results_note_games(*carried, cursor);
        }
        results_note_event(*carried, &cursor->events.items[i]);
    }
    return true;
}

void mrec_results_note(results *list, const mrec_cursor *cursor)
{
    for (size_t i = 0; cursor->chunk.kind == MREC_TICKS && i < cursor->events.count; i++) {
        room_event event = cursor->events.items[i];
        event.tick = cursor->tick;
        results_note_event(list, &event);
    }
    if (cursor->changed & MREC_VIEW_GAMES)
        mrec_results_note_games(list, cursor);
}

/* The first checkpoint past the chunk at which the cursor stopped. */
static const mrec_chunk *checkpoint_after_damage(const mrec_cursor *cursor)
{
    const mrec_index *index = &cursor->reader->index;
    for (size_t i = 0; i < index->count; i++)
        if (index->entries[i].kind == MREC_CHECKPOINT &&
            index->entries[i].offset > cursor->chunk.offset)
            return &index->entries[i];
    return NULL;
}

results *mrec_results_read(mrec_reader *reader, uint32_t last_tick)
{
    results *list = results_create(reader->first_tick);
    mrec_cursor cursor = mrec_cursor_create(reader);
    cursor.skips_poses = true;
    for (;;) {
        mrec_place place = mrec_cursor_next(&cursor);
        const mrec_chunk *next = place == MREC_AT_END ? checkpoint_after_damage(&cursor) : NULL;
        if (next) {
            mrec_cursor_seek(&cursor, next);
            continue;
        }
        if (place == MREC_AT_END || cursor.tick > last_tick)
            break;
        results *carried = NULL;
        if (place == MREC_AT_CHECKPOINT && mrec_results_carried(&cursor, &carried) && carried)
            results_carry(list, carried);
        results_destroy(carried);
        mrec_results_note(list, &cursor);
    }
    mrec_cursor_free(&cursor);
    return list;
}
