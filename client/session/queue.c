#include "client/session/queue.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

void queue_free(queue *q)
{
    free(q->items);
    *q = (queue){q->item_size, q->count_max};
}

void *queue_at(const queue *q, size_t index)
{
    return q->items + (q->first + index) % q->capacity * q->item_size;
}

static void grow(queue *q)
{
    size_t capacity = MIN(MAX(2 * q->capacity, 4), q->count_max);
    uint8_t *items = memory_zeroed(capacity, q->item_size);
    for (size_t i = 0; i < q->count; i++)
        memcpy(items + i * q->item_size, queue_at(q, i), q->item_size);
    free(q->items);
    q->items = items;
    q->first = 0;
    q->capacity = capacity;
}

void queue_push(queue *q, const void *item)
{
    if (q->count == q->count_max)
        queue_remove(q, 0);
    else if (q->count == q->capacity)
        grow(q);
    memcpy(queue_at(q, q->count++), item, q->item_size);
}

void queue_remove(queue *q, size_t index)
{
    for (; index > 0; index--)
        memcpy(queue_at(q, index), queue_at(q, index - 1), q->item_size);
    q->first = (q->first + 1) % q->capacity;
    q->count--;
}

bool queue_pop(queue *q, void *item)
{
    if (q->count == 0)
        return false;
    memcpy(item, queue_at(q, 0), q->item_size);
    queue_remove(q, 0);
    return true;
}
