/* The way into and out of rooms and recordings. It owns the session or the playback, the controller
 * over it, and any room that is hosted here. Only destroying it waits. */
#pragma once

#include "client/app/client_settings.h"
#include "client/app/hosting/hosting.h"
#include "client/app/input/bindings.h"
#include "client/app/options.h"

typedef struct connection_flow connection_flow;

typedef enum { FLOW_IDLE, FLOW_CONNECTING, FLOW_IN_ROOM, FLOW_FAILED } flow_phase;

typedef struct {
    flow_phase phase;
    phrase failure; /* these two are the last one's */
    error_info error;
    bool can_retry;
    bool hosting;
    control_role role;
    /* NULL where there is none. Any call but flow_get_state may replace them. */
    controller *controller;
    session *session;
    playback *playback;
    const last_evening *last_evening;
} flow_state;

/* All three are borrowed, and the settings may change at any time. */
connection_flow *flow_create(const app_options *options, const client_settings *settings,
                             const shell_entry *menu);
void flow_destroy(connection_flow *f);                      /* accepts NULL */
const flow_state *flow_get_state(const connection_flow *f); /* the same address for ever */
void flow_set_language(connection_flow *f, language spoken);

/* Each leaves wherever it was. `password` may be empty, and is used for that room alone. */
void flow_join(connection_flow *f, const char *address, const char *name, const char *password);
void flow_host(connection_flow *f, evening_choice evening, const char *name, const char *password);
void flow_watch(connection_flow *f, playback *opened); /* takes it */
void flow_retry(connection_flow *f);
void flow_leave(connection_flow *f);
void flow_fail(connection_flow *f, phrase failure, const error_info *error);
void flow_set_open_port(connection_flow *f, bool open_port);

/* Call it every frame, after the controller's update. */
void flow_update(connection_flow *f, uint64_t now_ns);
/* The room that was joined, with its key and no secret. False for any other kind of stay. */
bool flow_joined_room(const connection_flow *f, invite *room);
/* As session_pump's. Call nothing else between the two. */
void flow_lend_session(connection_flow *f);
bool flow_take_session_back(connection_flow *f);
