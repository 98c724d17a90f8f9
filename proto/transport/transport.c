#include "proto/transport/transport.h"

void transport_destroy(transport *self)
{
    if (self)
        self->calls->destroy(self);
}

void transport_traffic_add(transport_traffic *sum, transport_traffic more)
{
    sum->bytes_sent += more.bytes_sent;
    sum->bytes_received += more.bytes_received;
    sum->datagrams_sent += more.datagrams_sent;
    sum->datagrams_received += more.datagrams_received;
}
