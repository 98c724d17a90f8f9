#include "server/web/deadlines.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct connection_deadline {
    connection_deadline *next, **back; /* `back` points at the link to this; NULL once released */
    socket_handle socket;
    net_host from;
    uint64_t due_ns;
};

void deadlines_release(deadline_list *list, connection_deadline *entry)
{
    if (!entry->back)
        return;
    *entry->back = entry->next;
    if (entry->next)
        entry->next->back = entry->back;
    entry->back = NULL;
    list->count--;
}

static void end_connection(deadline_list *list, connection_deadline *entry)
{
    socket_shut_down(entry->socket);
    deadlines_release(list, entry);
}

static connection_deadline *sooner(connection_deadline *a, connection_deadline *b)
{
    return a && a->due_ns < b->due_ns ? a : b;
}

static void make_space(deadline_list *list, net_host from)
{
    connection_deadline *of_all = NULL, *of_address = NULL;
    uint32_t from_address = 0;
    for (connection_deadline *entry = list->first; entry; entry = entry->next) {
        of_all = sooner(of_all, entry);
        if (host_equal(entry->from, from)) {
            of_address = sooner(of_address, entry);
            from_address++;
        }
    }
    connection_deadline *ended = from_address > list->count_max / 4 ? of_address : of_all;
    if (ended)
        end_connection(list, ended);
}

connection_deadline *deadlines_add(deadline_list *list, socket_handle socket, net_host from,
                                   uint64_t due_ns)
{
    from = host_subscriber(from);
    if (list->count >= list->count_max)
        make_space(list, from);
    connection_deadline *entry = memory_zeroed(1, sizeof *entry);
    *entry = (connection_deadline){list->first, &list->first, socket, from, due_ns};
    if (list->first)
        list->first->back = &entry->next;
    list->first = entry;
    list->count++;
    return entry;
}

void deadlines_move(connection_deadline *entry, uint64_t due_ns)
{
    entry->due_ns = due_ns;
}

void deadlines_remove(deadline_list *list, connection_deadline *entry)
{
    deadlines_release(list, entry);
    free(entry);
}

void deadlines_enforce(deadline_list *list, uint64_t now_ns)
{
    for (connection_deadline *entry = list->first, *next; entry; entry = next) {
        next = entry->next;
        if (now_ns >= entry->due_ns)
            end_connection(list, entry);
    }
}
