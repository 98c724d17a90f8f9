/* The HTTP connections that are open, each with a time by which it must have moved on. The library
 * limits only silence, which a client that sends a byte now and then would escape. */
#pragma once

#include "proto/transport/socket/socket.h"

typedef struct connection_deadline connection_deadline;

/* Zero, with a limit, is empty. */
typedef struct {
    connection_deadline *first;
    uint32_t count, count_max;
} deadline_list;

/* A full list first ends the connection that is nearest its deadline, so that idle ones cannot keep
 * a newcomer out. It ends one from the same address if that address holds a quarter of the list. */
connection_deadline *deadlines_add(deadline_list *list, socket_handle socket, net_host from,
                                   uint64_t due_ns);
void deadlines_move(connection_deadline *entry, uint64_t due_ns);
/* The connection is no longer watched or counted. This may be repeated. */
void deadlines_release(deadline_list *list, connection_deadline *entry);
void deadlines_remove(deadline_list *list, connection_deadline *entry); /* frees it */
/* Shuts down the sockets that are overdue, which makes their owner close them. */
void deadlines_enforce(deadline_list *list, uint64_t now_ns);
