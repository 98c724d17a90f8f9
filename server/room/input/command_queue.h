/* The commands that wait for the next frame. */
#pragma once

#include "server/sim/frame.h"

#include <assert.h>

/* Zero is empty. */
typedef struct {
    command items[FRAME_COMMANDS_MAX];
    uint32_t count;
} command_queue;

/* Left free in each frame for a level change, which parks everyone, for what one message can cause,
 * and for the room's own commands. */
enum { COMMANDS_RESERVED = PLAYERS_MAX + 1024 };

/* While this is false, messages wait in the link for the next tick. */
static inline bool command_queue_takes_messages(const command_queue *queue)
{
    return queue->count < FRAME_COMMANDS_MAX - COMMANDS_RESERVED;
}

static inline void command_queue_add(command_queue *queue, command next)
{
    assert(queue->count < FRAME_COMMANDS_MAX);
    queue->items[queue->count++] = next;
}
