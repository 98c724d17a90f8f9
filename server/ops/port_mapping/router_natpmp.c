#include "server/ops/port_mapping/router.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "proto/transport/socket/socket.h"

#include <natpmp.h>
#include <stdlib.h>

/* Time for three of the library's tries. Left to itself, it would go on for two minutes. */
#define ANSWER_NS (1000 * MILLISECOND_NS)

enum { POLL_MS = 10 };

typedef struct {
    router base;
    natpmp_t client;
} natpmp_router;

/* `sent` is what sending the request returned. */
static bool await_answer(natpmp_router *self, int sent, uint16_t type, natpmpresp_t *answer,
                         error_info *error)
{
    int status = sent < 0 ? sent : NATPMP_TRYAGAIN;
    for (uint64_t end_ns = clock_now_ns() + ANSWER_NS;
         status == NATPMP_TRYAGAIN && clock_now_ns() < end_ns;) {
        clock_sleep_ms(POLL_MS);
        status = readnatpmpresponseorretry(&self->client, answer);
    }
    if (status == NATPMP_ERR_NOTAUTHORIZED)
        return error_set(error, "its settings forbid it");
    if (status == NATPMP_TRYAGAIN)
        return error_set(error, "it did not answer");
    return (status == 0 && answer->type == type) || error_set(error, "NAT-PMP error %d", status);
}

static bool public_host(router *base, net_host *out, error_info *error)
{
    natpmp_router *self = (natpmp_router *)base;
    natpmpresp_t answer = {0};
    if (!await_answer(self, sendpublicaddressrequest(&self->client), NATPMP_RESPTYPE_PUBLICADDRESS,
                      &answer, error))
        return false;
    *out = host_from_ipv4(ntohl(answer.pnu.publicaddress.addr.s_addr));
    return true;
}

static bool map(router *base, port_mapping *mapping, error_info *error)
{
    natpmp_router *self = (natpmp_router *)base;
    natpmpresp_t answer = {0};
    int sent = sendnewportmappingrequest(
        &self->client, mapping->tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP,
        mapping->private_port, mapping->public_port, mapping->lease_s);
    if (!await_answer(self, sent,
                      mapping->tcp ? NATPMP_RESPTYPE_TCPPORTMAPPING
                                   : NATPMP_RESPTYPE_UDPPORTMAPPING,
                      &answer, error))
        return false;
    mapping->public_port = answer.pnu.newportmapping.mappedpublicport;
    mapping->lease_s = answer.pnu.newportmapping.lifetime;
    return mapping->public_port != 0 || error_set(error, "it gave no port");
}

/* A request for no port and no time deletes the mapping. */
static void unmap(router *base, const port_mapping *mapping)
{
    error_info ignored;
    map(base, &(port_mapping){mapping->tcp, mapping->private_port}, &ignored);
}

static void destroy(router *base)
{
    closenatpmp(&((natpmp_router *)base)->client);
    free(base);
}

router *router_find_natpmp(void)
{
    sockets_start();
    natpmp_router *self = memory_zeroed(1, sizeof *self);
    self->base = (router){public_host, map, unmap, destroy};
    net_host host;
    error_info ignored;
    if (initnatpmp(&self->client, 0, 0) == 0 && public_host(&self->base, &host, &ignored))
        return &self->base;
    destroy(&self->base);
    return NULL;
}
