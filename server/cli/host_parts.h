/* Everything that a running room is made of, opened in order and closed in reverse. */
#pragma once

#include "server/cli/data_folder.h"
#include "server/cli/host_options.h"
#include "server/ops/agones.h"
#include "server/ops/monitor.h"
#include "server/ops/room_network.h"
#include "server/recording/room_marker.h"

typedef struct {
    data_folder folder;
    room_marker *marker;
    bool follows_dead_room; /* whether or not it could be resumed */
    bool level_was_uploaded;

    resumed_room start; /* the world, resumed or new */
    room_network *network;
    uint32_t peers_max;
    link_hub *link;
    level_server *level_server;
    recorder *recorder;
    mrec_digest digest; /* once the recording has ended */
    room *room;
    metrics_board board;
    monitor *monitor;
    agones *agones;
} host_parts;

/* `parts` starts zeroed. Call host_parts_close after it, whether or not it succeeded. */
bool host_parts_open(host_parts *parts, const host_options *options, error_info *error);
/* False when the recording is not whole on the disk. */
bool host_parts_end_recording(host_parts *parts, error_info *error);
void host_parts_close(host_parts *parts);
