/* Everything that a user tells `host`: the saved set-up, then the config file, then the
 * environment, then the flags. */
#pragma once

#include "server/cli/settings.h"

typedef struct {
    room_settings settings;
    char setup_path[PATH_BYTES]; /* empty unless a saved set-up was read */
    char saved_password[SECRET_BYTES];
    bool level_from_flag;
    const char *record_path, *resume_path;
    uint32_t ticks; /* 0 runs until a signal */
    uint32_t agones_wait_s;
    bool agones, json, hide_token;
} host_options;

/* False when the program should exit with *exit_status; the reason has been printed. */
bool host_options_read(int argc, char **argv, host_options *options, int *exit_status);
