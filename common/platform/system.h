/* What a program asks of the system about itself. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The first call of every main. Afterwards the standard streams carry UTF-8 with plain line feeds,
 * a limit on the size of files fails a write instead of ending the program, and sleeps and timers
 * are good to a millisecond. */
void program_start(void);
/* For a program with sockets or children. Others end quietly when their reader does, as in
 * `roll | head`. */
void program_survive_closed_pipes(void);

/* Functions of this module that return an int give a negative status when they fail. */
const char *system_error_text(int status);
bool system_error_is_missing(int status); /* no such file or folder */
bool system_error_is_taken(int status);   /* the name exists already */

bool system_prefers_chinese(void);
bool system_is_terminal(FILE *stream);
/* False when there is no standard error, as for a window that was double-clicked on Windows. */
bool system_shows_errors(void);
/* Discards standard error, around a library that prints. Give the first's result to the second. */
int system_mute_errors(void);
void system_unmute_errors(int muted);
/* Lets this process hold that many files and sockets open. */
bool system_allow_open_files(uint32_t count, error_info *error);
