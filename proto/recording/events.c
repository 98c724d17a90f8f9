#include "proto/recording/events.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { PREFIX_BYTES = 3 }; /* the step, and the size */

uint8_t mrec_event_sort(const room_event *event)
{
    if (event->kind == EVENT_CHAT || event->kind == EVENT_NOTICE)
        return MREC_HAS_CHAT;
    return event->kind == EVENT_RESULT ? MREC_HAS_THROWS : 0;
}

bool mrec_event_append(mrec_event_section *section, uint8_t step, const room_event *event)
{
    uint8_t bytes[PREFIX_BYTES + EVENT_BYTES_MAX];
    room_event copy = *event;
    wire w = wire_writer(bytes + PREFIX_BYTES, EVENT_BYTES_MAX);
    if (section->count == MREC_EVENTS_MAX || !room_event_serialize(&w, &copy))
        return false;
    size_t size = wire_size(&w);
    bytes[0] = step;
    bytes[1] = (uint8_t)size;
    bytes[2] = (uint8_t)(size >> 8);
    bytes_append(&section->bytes, bytes, PREFIX_BYTES + size);
    section->count++;
    section->flags |= mrec_event_sort(event);
    return true;
}

void mrec_event_section_clear(mrec_event_section *section)
{
    bytes_truncate(&section->bytes, 0);
    section->count = 0;
    section->flags = 0;
}

static bool take_event(mrec_span *rest, room_event *event)
{
    if (rest->size < PREFIX_BYTES)
        return false;
    size_t size = rest->data[1] | (size_t)rest->data[2] << 8;
    if (size > rest->size - PREFIX_BYTES)
        return false;
    wire w = wire_reader(rest->data + PREFIX_BYTES, size);
    *rest = (mrec_span){rest->data + PREFIX_BYTES + size, rest->size - PREFIX_BYTES - size};
    memset(event, 0, sizeof *event);
    return room_event_serialize(&w, event) && wire_finish(&w);
}

bool mrec_events_take(mrec_span *rest, uint8_t step, mrec_event_list *list)
{
    for (uint32_t count = 0; rest->size > 0 && rest->data[0] == step; count++) {
        room_event event;
        if (count == MREC_EVENTS_MAX || !take_event(rest, &event))
            return false;
        mrec_event_list_add(list, &event);
    }
    return true;
}

static bool take_sort(mrec_span rest, const mrec_chunk *chunk, uint8_t sort, mrec_event_list *list)
{
    for (uint32_t count = 0; rest.size > 0; count++) {
        uint8_t step = rest.data[0];
        room_event event;
        if (count == MREC_EVENTS_MAX || step > chunk->tick_count || !take_event(&rest, &event))
            return false;
        if (step > 0)
            event.tick = chunk->tick + step;
        if (mrec_event_sort(&event) == sort)
            mrec_event_list_add(list, &event);
    }
    return true;
}

bool mrec_events_read(mrec_reader *reader, uint64_t offset, uint8_t sort, mrec_event_list *list)
{
    mrec_chunk chunk;
    mrec_sections sections;
    byte_buffer payload = {0};
    list->count = 0;
    bool read = mrec_read_header(reader, offset, &chunk) &&
                mrec_read_sections(reader, &chunk, &payload, &sections) &&
                (take_sort(sections.events, &chunk, sort, list) ||
                 mrec_damaged(reader, offset, "an event is malformed"));
    bytes_free(&payload);
    return read;
}

void mrec_event_list_add(mrec_event_list *list, const room_event *event)
{
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *event);
    list->items[list->count++] = *event;
}

void mrec_event_list_free(mrec_event_list *list)
{
    free(list->items);
    *list = (mrec_event_list){0};
}
