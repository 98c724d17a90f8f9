/* One run of `moonroom-server host`, as a child that ends when this program does. */
#pragma once

#include "client/controller/controller.h"
#include "common/platform/file.h"
#include "proto/secure/invite.h"

typedef struct room_process room_process;

typedef struct {
    char bind[HOST_NAME_BYTES]; /* empty for every interface */
    uint32_t port;
    /* These two reach the child by its environment, since anyone can read its arguments. */
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
    char resume[PATH_BYTES]; /* a recording to carry on from; may be empty */
    bool auto_resume, open_port;
    language spoken;
} room_launch;

/* What the room has printed of itself. */
typedef struct {
    uint32_t revision;                   /* 0 until it listens; it counts each change */
    char own_address[INVITE_TEXT_BYTES]; /* for a client on this machine */
    char invite[INVITE_TEXT_BYTES];
    char link[INVITE_TEXT_BYTES]; /* these two are empty if it serves no page */
    char console_link[INVITE_LINK_BYTES];
    char recording[PATH_BYTES];
    host_network network;
} room_report;

typedef enum { PROCESS_RUNNING, PROCESS_DONE, PROCESS_FAILED } process_state;

room_process *room_process_start(const room_launch *launch, error_info *error);
/* Never blocks. For PROCESS_FAILED, `error` has the child's last words. */
process_state room_process_poll(room_process *p, error_info *error);
const room_report *room_process_report(const room_process *p);
/* Does not wait. A room that has not ended ten seconds later is killed. */
void room_process_ask_to_stop(room_process *p);
/* Stops the room if it still runs, and waits for that. Accepts NULL. */
void room_process_destroy(room_process *p);
