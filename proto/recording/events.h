/* A chunk's events. They need nothing from other chunks, so throws and chat are found through the
 * index without playing what lies between. */
#pragma once

#include "common/model/event.h"
#include "proto/recording/reader.h"

enum { MREC_EVENTS_MAX = 1 << 16 }; /* in one chunk */

/* A section being written. Zero is empty. */
typedef struct {
    byte_buffer bytes;
    uint32_t count;
    uint8_t flags; /* for the chunk's header */
} mrec_event_section;

typedef struct {
    room_event *items;
    size_t count, capacity;
} mrec_event_list;

/* `step` counts from 1 in a chunk of ticks, and is 0 in a checkpoint. False if the event is
 * malformed or the section is full. */
bool mrec_event_append(mrec_event_section *section, uint8_t step, const room_event *event);
void mrec_event_section_clear(mrec_event_section *section); /* keeps its memory */

/* Takes the events of `step` from the front of *rest, and appends them to `list`. */
bool mrec_events_take(mrec_span *rest, uint8_t step, mrec_event_list *list);
/* Replaces `list` with the events of the chunk at `offset` that raise the header flag `sort`. Each
 * gets the tick at which it stands, except those that a checkpoint carries over from earlier. */
bool mrec_events_read(mrec_reader *reader, uint64_t offset, uint8_t sort, mrec_event_list *list);

/* MREC_HAS_THROWS, MREC_HAS_CHAT or 0. */
uint8_t mrec_event_sort(const room_event *event);
void mrec_event_list_add(mrec_event_list *list, const room_event *event);
void mrec_event_list_free(mrec_event_list *list);
