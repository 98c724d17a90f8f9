/* What the command line asks for. None of it is saved. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *address, *recording; /* at most one, and neither with `host` */
    const char *name;
    const char *settings_path;
    const char *screenshot;
    double screenshot_after_s, seek_s;
    int width, height;
    uint32_t camera, spoken;
    uint32_t table; /* from 1; 0 for none */
    bool has_camera, has_language, has_size;
    bool host, spectate, projector, no_predict, no_interface, paused, stay;
} app_options;
