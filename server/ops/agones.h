/* Speaks to the Agones sidecar, from a thread of its own: publishes the room's key and links, then
 * reports ready, health, who is there, allocation, and shutdown. */
#pragma once

#include "server/ops/metrics.h"

typedef struct {
    player_key key;
    bool has_page;
    uint32_t unused_s;    /* how long an allocated room waits for its first guest; 0 selects 300 */
    metrics_board *board; /* borrowed */
} agones_config;

typedef struct agones agones;

/* Fails only on a bad AGONES_SDK_HTTP_PORT: an absent sidecar is waited for. */
agones *agones_start(const agones_config *config, error_info *error);
/* True once the room has been used and left, or has waited in vain. */
bool agones_finished(const agones *sdk);
/* Reports the shutdown, after which the pod may go: so save everything first. Accepts NULL. */
void agones_stop(agones *sdk);
