/* A first-in, first-out queue that takes memory only as it fills. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set the first two and leave the rest zero. When it is full, the oldest item gives way. */
typedef struct {
    size_t item_size, count_max;
    uint8_t *items;
    size_t first, count, capacity;
} queue;

void queue_free(queue *q);
void queue_push(queue *q, const void *item);
void *queue_at(const queue *q, size_t index); /* 0 is the oldest */
void queue_remove(queue *q, size_t index);
bool queue_pop(queue *q, void *item);
