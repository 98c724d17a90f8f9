/* Keeps a session going while the window waits for the display or is being dragged, so that neither
 * the connection nor a download depends on the frame rate. */
#pragma once

#include "client/session/session.h"

typedef struct session_pump session_pump;

/* The session is the caller's, except between the next two calls. NULL if there is no thread to be
 * had, which the rest accept. */
session_pump *session_pump_start(session *s);
void session_pump_lend(session_pump *pump);
/* True if the session was updated meanwhile, so that its last picture is no longer valid. */
bool session_pump_take_back(session_pump *pump);
void session_pump_stop(session_pump *pump);
