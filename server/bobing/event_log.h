/* The events of one tick, in memory that the world reserved. */
#pragma once

#include "common/model/event.h"

typedef struct {
    uint32_t tick;
    room_event *items;
    uint32_t count, capacity;
    uint8_t table; /* where the next events happen */
} event_log;

/* Returns the event, for the caller to add its details. `name` may be NULL. */
room_event *event_log_add(event_log *log, event_kind kind, uint16_t slot, const char *name);
