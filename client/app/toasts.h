/* The window's own notices, each shown for a few seconds. */
#pragma once

#include "client/present/hud.h"
#include "client/present/phrases.h"

/* Zero is empty. Newest first. */
typedef struct {
    sentence words[HUD_TOASTS_MAX];
    double until_s[HUD_TOASTS_MAX];
} toast_list;

void toasts_add(toast_list *list, const char *text, double time_s);
/* Its opacity is 0 when there is none to show. */
hud_line toasts_line(const toast_list *list, int index, double time_s);
