/* Everything that a running room is made of, opened in order and closed in reverse. */
#pragma once

#include "server/cli/host_options.h"
#include "server/ops/agones.h"
#include "server/ops/monitor.h"
#include "server/ops/room_network.h"
#include "server/recording/resume.h"

typedef struct {
    char data_dir[PATH_BYTES], recordings_dir[PATH_BYTES], token_path[PATH_BYTES];
    char admin_token[SECRET_BYTES];
    bool token_is_new, token_is_kept;
    bool level_was_uploaded;
    key_pair keys;

    resumed_room start; /* the world, resumed or new */
    room_network *network;
    uint32_t peers_max;
    link_hub *link;
    level_server *level_server;
    recorder *recorder;
    room *room;
    metrics_board board;
    monitor *monitor;
    agones *agones;
} host_parts;

/* `parts` starts zeroed. Call host_parts_close after it, whether or not it succeeded. */
bool host_parts_open(host_parts *parts, const host_options *options, error_info *error);
/* False when the recording could not be ended. */
bool host_parts_close(host_parts *parts, error_info *error);
