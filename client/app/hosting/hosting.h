/* Keeps a room running on this machine, and restarts it after a crash. Only destroying it waits. */
#pragma once

#include "client/app/hosting/last_evening.h"
#include "client/app/hosting/room_process.h"

typedef struct hosting hosting;

typedef enum {
    EVENING_ANY, /* a new one, unless the data folder's last room died */
    EVENING_NEW,
    EVENING_LAST,
} evening_choice;

typedef enum {
    HOSTING_NOTHING_NEW,
    HOSTING_LINKS,  /* it listens, or its links have changed */
    HOSTING_CLOSED, /* by its console, or by a signal */
    HOSTING_FAILED, /* the error says why */
} hosting_news;

hosting *hosting_create(void);
/* An evening that was still open counts as cut short. Accepts NULL. */
void hosting_destroy(hosting *h);

/* Takes the launch's address, password and language. It starts once an earlier room has ended. */
void hosting_open(hosting *h, const room_launch *launch, evening_choice evening);
/* Restarts the room, with the same evening. HOSTING_LINKS follows, even if nothing had to change.
 */
void hosting_set_open_port(hosting *h, bool open_port);
void hosting_close(hosting *h, bool cut_short);
hosting_news hosting_poll(hosting *h, error_info *error); /* call it every frame */

const room_report *hosting_report(const hosting *h);
const char *hosting_admin_token(const hosting *h);
const last_evening *hosting_last_evening(const hosting *h);
