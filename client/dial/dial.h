/* A session for a program with sockets and a disk. */
#pragma once

#include "client/session/session.h"
#include "proto/transport/dialer/dialer.h"

/* Supplies the config's transport, storage and baker. As session_create, it never blocks and never
 * returns NULL. */
session *dial_room(const session_config *config, dial_mode mode, uint64_t now_ns);
