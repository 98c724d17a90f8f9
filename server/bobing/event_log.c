#include "server/bobing/event_log.h"

#include "common/base/text.h"

#include <assert.h>

room_event *event_log_add(event_log *log, event_kind kind, uint16_t slot, const char *name)
{
    assert(log->count < log->capacity);
    room_event *event = &log->items[log->count++];
    memset(event, 0, sizeof *event);
    event->tick = log->tick;
    event->kind = kind;
    event->table = event_is_at_table(kind) ? log->table : 0;
    event->slot = slot;
    if (name)
        text_copy(event->name, NAME_BYTES, name);
    return event;
}
