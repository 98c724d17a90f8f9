/* Speaks to the Agones sidecar, from a thread of its own: publishes the room's key, then reports
 * ready, health, the player count, allocation, and shutdown when a used room has emptied. */
#pragma once

#include "server/ops/metrics.h"

typedef struct agones agones;

/* Borrows `board`. Fails only on a bad AGONES_SDK_HTTP_PORT: an absent sidecar is waited for. */
agones *agones_start(const player_key *room_key, metrics_board *board, error_info *error);
/* True once Agones has been told that the room is finished with. */
bool agones_finished(const agones *sdk);
/* Reports the shutdown, if that has not been done. Accepts NULL. */
void agones_stop(agones *sdk);
