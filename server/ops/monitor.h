/* /healthz and /metrics. They have a thread of their own, so that a stalled tick gets a plain 503
 * and a scrape costs the tick nothing. */
#pragma once

#include "server/ops/metrics.h"

typedef struct monitor monitor;

/* Borrows `board`. Port 0 picks a free one. */
monitor *monitor_start(net_address local, metrics_board *board, error_info *error);
uint16_t monitor_port(const monitor *server);
void monitor_stop(monitor *server); /* accepts NULL */
