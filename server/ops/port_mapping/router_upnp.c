#include "server/ops/port_mapping/router.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transport/socket/address_text.h"
#include "proto/transport/socket/socket.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdlib.h>

enum {
    SEARCH_MS = 1500,
    SEARCH_HOPS = 2,
    PORT_TEXT_BYTES = 12,
    PORTS_TRIED_MAX = 8,
    ERROR_PORT_TAKEN = 718,
    ERROR_ONLY_PERMANENT_LEASES = 725,
    ERROR_PORT_USED_BY_ROUTER = 729,
};

typedef struct {
    router base;
    struct UPNPUrls urls;
    struct IGDdatas data;
    char local[ADDRESS_TEXT_BYTES];
} upnp_router;

static bool explain(int status, error_info *error)
{
    const char *name = strupnperror(status);
    return error_set(error, "UPnP error %d (%s)", status, name ? name : "unknown");
}

static bool public_host(router *base, net_host *out, error_info *error)
{
    upnp_router *self = (upnp_router *)base;
    char text[ADDRESS_TEXT_BYTES] = "";
    int status =
        UPNP_GetExternalIPAddress(self->urls.controlURL, self->data.first.servicetype, text);
    /* A router that is itself behind another may name no address at all. */
    if (!host_parse(text, out))
        *out = (net_host){0};
    return status == UPNPCOMMAND_SUCCESS || explain(status, error);
}

static int add_mapping(const upnp_router *self, const port_mapping *mapping)
{
    char public_port[PORT_TEXT_BYTES], private_port[PORT_TEXT_BYTES], lease[PORT_TEXT_BYTES];
    snprintf(public_port, sizeof public_port, "%u", mapping->public_port);
    snprintf(private_port, sizeof private_port, "%u", mapping->private_port);
    snprintf(lease, sizeof lease, "%u", mapping->lease_s);
    return UPNP_AddPortMapping(self->urls.controlURL, self->data.first.servicetype, public_port,
                               private_port, self->local, "Moonroom", mapping->tcp ? "TCP" : "UDP",
                               NULL, lease);
}

static bool map(router *base, port_mapping *mapping, error_info *error)
{
    upnp_router *self = (upnp_router *)base;
    port_mapping wanted = *mapping;
    int status = add_mapping(self, &wanted);
    for (int tries = 1; tries < PORTS_TRIED_MAX; tries++) {
        if (status == ERROR_ONLY_PERMANENT_LEASES && wanted.lease_s != 0)
            wanted.lease_s = 0;
        else if ((status == ERROR_PORT_TAKEN || status == ERROR_PORT_USED_BY_ROUTER) &&
                 wanted.public_port < UINT16_MAX)
            wanted.public_port++;
        else
            break;
        status = add_mapping(self, &wanted);
    }
    if (status != UPNPCOMMAND_SUCCESS)
        return explain(status, error);
    *mapping = wanted;
    return true;
}

static void unmap(router *base, const port_mapping *mapping)
{
    upnp_router *self = (upnp_router *)base;
    char port[PORT_TEXT_BYTES];
    snprintf(port, sizeof port, "%u", mapping->public_port);
    UPNP_DeletePortMapping(self->urls.controlURL, self->data.first.servicetype, port,
                           mapping->tcp ? "TCP" : "UDP", NULL);
}

static void destroy(router *base)
{
    FreeUPNPUrls(&((upnp_router *)base)->urls);
    free(base);
}

/* A gateway will do whether or not it says that it is connected. */
static bool choose_gateway(upnp_router *self, struct UPNPDev *devices)
{
#if MINIUPNPC_API_VERSION >= 18
    UPNP_GetValidIGD(devices, &self->urls, &self->data, self->local, sizeof self->local, NULL, 0);
#else
    UPNP_GetValidIGD(devices, &self->urls, &self->data, self->local, sizeof self->local);
#endif
    return self->urls.controlURL && self->data.first.servicetype[0];
}

router *router_find_upnp(net_host local)
{
    sockets_start();
    char bound[ADDRESS_TEXT_BYTES];
    host_format(bound, local);
    /* The empty path keeps the search to the network, away from a daemon's cache. */
    struct UPNPDev *devices = upnpDiscover(SEARCH_MS, host_is_zero(local) ? NULL : bound, "",
                                           UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    upnp_router *self = memory_zeroed(1, sizeof *self);
    self->base = (router){public_host, map, unmap, destroy};
    bool found = devices && choose_gateway(self, devices);
    freeUPNPDevlist(devices);
    if (!found) {
        destroy(&self->base);
        return NULL;
    }
    if (!host_is_zero(local))
        text_copy(self->local, sizeof self->local, bound);
    return &self->base;
}
