/* What the host last chose in the console, kept in the data folder for next time. It is a config
 * file like any other. */
#pragma once

#include "common/platform/background_job.h"
#include "server/cli/settings.h"

/* Applies the folder's saved set-up, if it has one. Then `path` names it; otherwise it is empty. */
bool saved_setup_read(const char *data_folder, room_settings *settings, char path[PATH_BYTES],
                      error_info *error);

/* Zero is idle. It must not move while it writes. */
typedef struct {
    background_job job;
    char path[PATH_BYTES];
    char *text;
} setup_writer;

/* Starts to save on another thread, and logs a failure. False while an earlier save goes on. */
bool setup_writer_save(setup_writer *writer, const char *data_folder, const world_config *config,
                       const char *password);
void setup_writer_wait(setup_writer *writer);
