/* A `sim` script: a source of frames that a person wrote. */
#pragma once

#include "server/cli/settings.h"

enum { SCRIPT_TICKS_MAX = 1000000000 };

typedef struct script script;

/* Applies the script's level, seed and config on top of *settings. `path` places relative names.
 * NULL on failure. */
script *script_read(json_file *file, const char *path, room_settings *settings, error_info *error);
void script_destroy(script *s); /* accepts NULL */

uint32_t script_ticks(const script *s);
uint32_t script_print_every(const script *s);
bool script_needs_level_spawn(const script *s);

/* The frame that takes the world from `tick` to the next; ask for each tick in order. `forced` is a
 * player whom the timer wants to throw, or SLOT_NONE. Valid until the next call. */
frame script_frame(script *s, uint32_t tick, const throw_source *throws, uint16_t forced);
