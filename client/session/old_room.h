/* The adapter for a room that speaks protocol 1. The codec reads its messages; this makes up what
 * such a room never says: its settings, the layout and summary of its one table, and who sits. */
#pragma once

#include "client/session/replica.h"

/* In place of replica_take. */
bool old_room_take(replica *state, const room_message *message);
/* Turns a seat at the table into sitting down there, which works only within its reach. */
action_message old_room_action(action_message action);
