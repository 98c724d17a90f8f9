/* The settings in force: the file's, under the command line's, until the player changes them. */
#pragma once

#include "client/app/client_settings.h"
#include "client/app/options.h"

typedef struct preferences preferences;

/* Never NULL. If the file has a mistake, `problem` says where: the defaults then apply, and the
 * file is left alone. Otherwise its message is empty. */
preferences *preferences_load(const app_options *options, error_info *problem);
void preferences_destroy(preferences *p); /* accepts NULL */

const client_settings *preferences_settings(const preferences *p); /* the same address for ever */
language preferences_language(const preferences *p);
bool preferences_fullscreen(const preferences *p);
const char *preferences_name(const preferences *p);

void preferences_change(preferences *p, const client_settings *edited);
void preferences_toggle_fullscreen(preferences *p);
void preferences_set_name(preferences *p, const char *name);
/* Writes the file, if anything has changed. */
bool preferences_save(preferences *p, error_info *error);

/* By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, in gettext's order; with none set, the system's. */
language language_of_system(void);
