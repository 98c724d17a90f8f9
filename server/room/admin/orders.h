/* Requests that the world carries out, and that are answered after the step which runs them. One
 * goes into each frame, so that a refusal can be matched to it. */
#pragma once

#include "server/room/admin/reply.h"

typedef struct orders orders;

/* Makes the built-in level for that many tables. It runs on another thread. */
typedef loaded_level *level_builder(uint32_t tables, level_use use);

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    const roster *roster;
    command_queue *commands;
    level_builder *build_level; /* NULL keeps the level whatever the tables */
    bool synchronous;
} orders_config;

orders *orders_create(const orders_config *config);
void orders_destroy(orders *self);

/* `done` is the reply if the world accepts the command. A command's settings are copied. */
void orders_add(orders *self, command next, const reply *done);

/* Call last before a step. When a change of tables needs another built-in level, returns that for
 * the caller to switch to in the same frame, and to release. */
loaded_level *orders_issue(orders *self);
/* Call after the step. Returns the refusal that it has passed on, or NULL. */
const room_event *orders_answer(orders *self, world_events events);
