#include "server/ops/port_mapping/port_mapper.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/thread.h"
#include "proto/transport/socket/address_text.h"
#include "server/ops/port_mapping/router.h"

#include <stdlib.h>

#define WAIT_NS (6 * SECOND_NS)
#define ALTERNATIVES                                                                          \
    "Guests can still join on the same Wi-Fi. For others, host on a rented server, or run a " \
    "tunnel to the page's TCP port and name it with --public-url"

/* A room that was killed leaves its ports forwarded for one lease at most. */
enum { LEASE_S = 1200, RETRY_S = 60, MAPPINGS_MAX = 2 };

const char *const mapping_state_ids[] = {"asking", "open", "no_router", "refused", "shared"};

struct port_mapper {
    os_thread *thread;
    thread_lock *lock;
    mapping_status status;
    bool changed, stopping, stopped, abandoned;

    /* The thread's own. */
    net_host local;
    router *router;
    port_mapping mappings[MAPPINGS_MAX]; /* UDP, then TCP */
    bool granted[MAPPINGS_MAX];
    uint32_t count;
};

/* Private networks, and the range in which providers put the customers who share an address. */
static bool is_public(net_host host)
{
    uint32_t ipv4 = host_to_ipv4(host);
    return ipv4 >> 24 != 0 && ipv4 >> 24 != 10 && ipv4 >> 24 != 127 && ipv4 >> 20 != 0xac1 &&
           ipv4 >> 16 != 0xc0a8 && ipv4 >> 16 != 0xa9fe && ipv4 >> 22 != 0x6440 >> 6 &&
           ipv4 >> 8 != 0xc00000;
}

static void release_router(port_mapper *self)
{
    if (!self->router)
        return;
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->granted[i])
            self->router->unmap(self->router, &self->mappings[i]);
        self->granted[i] = false;
    }
    self->router->destroy(self->router);
    self->router = NULL;
}

static mapping_status ask_router(port_mapper *self)
{
    mapping_status status = {MAPPING_OPEN};
    error_info cause;
    bool agreed = self->router->public_host(self->router, &status.host, &cause);
    if (agreed && !is_public(status.host)) {
        char text[ADDRESS_TEXT_BYTES];
        host_format(text, status.host);
        error_format(
            &status.problem,
            "the router's own address, %s, is not public: it is shared by the provider, or "
            "behind another router, so a forwarded port would not help. " ALTERNATIVES,
            text);
        return (mapping_status){MAPPING_SHARED, .problem = status.problem};
    }
    for (uint32_t i = 0; agreed && i < self->count; i++) {
        self->mappings[i].lease_s = LEASE_S;
        agreed = self->router->map(self->router, &self->mappings[i], &cause);
        self->granted[i] |= agreed;
    }
    if (!agreed) {
        error_format(&status.problem, "the router did not forward the ports: %s. " ALTERNATIVES,
                     cause.message);
        return (mapping_status){MAPPING_REFUSED, .problem = status.problem};
    }
    status.udp_port = self->mappings[0].public_port;
    status.tcp_port = self->mappings[1].public_port;
    return status;
}

/* The router that served last time, and otherwise each protocol in turn. */
static mapping_status map_ports(port_mapper *self)
{
    enum { KNOWN, NATPMP, UPNP, WAYS };
    mapping_status status = {MAPPING_NO_ROUTER};
    error_format(&status.problem, "no router answered: turn on UPnP or NAT-PMP in its settings, or "
                                  "forward the ports by hand. " ALTERNATIVES);
    for (int way = KNOWN; way < WAYS; way++) {
        if (way != KNOWN)
            self->router = way == NATPMP ? router_find_natpmp() : router_find_upnp(self->local);
        if (!self->router)
            continue;
        status = ask_router(self);
        if (status.state != MAPPING_OPEN)
            release_router(self);
        if (status.state != MAPPING_REFUSED)
            break;
    }
    return status;
}

static uint64_t next_try_ns(const port_mapper *self)
{
    uint32_t lease_s = self->router ? LEASE_S : 2 * RETRY_S;
    for (uint32_t i = 0; self->router && i < self->count; i++) {
        if (self->mappings[i].lease_s != 0)
            lease_s = MIN(lease_s, self->mappings[i].lease_s);
    }
    return clock_now_ns() + lease_s * SECOND_NS / 2;
}

static bool same_status(const mapping_status *a, const mapping_status *b)
{
    return a->state == b->state && host_equal(a->host, b->host) && a->udp_port == b->udp_port &&
           a->tcp_port == b->tcp_port;
}

static void destroy(port_mapper *self)
{
    lock_destroy(self->lock);
    free(self);
}

static void run(void *context)
{
    port_mapper *self = context;
    for (bool stopping = false; !stopping;) {
        mapping_status status = map_ports(self);
        uint64_t due_ns = next_try_ns(self);
        lock_acquire(self->lock);
        self->changed |= !same_status(&status, &self->status);
        self->status = status;
        lock_notify(self->lock);
        while (!self->stopping && lock_wait_until(self->lock, due_ns))
            continue;
        stopping = self->stopping;
        lock_release(self->lock);
    }
    release_router(self);
    lock_acquire(self->lock);
    self->stopped = true;
    bool abandoned = self->abandoned;
    lock_notify(self->lock);
    lock_release(self->lock);
    if (abandoned)
        destroy(self);
}

port_mapper *port_mapper_start(net_host local, uint16_t udp_port, uint16_t tcp_port,
                               error_info *error)
{
    port_mapper *self = memory_zeroed(1, sizeof *self);
    self->lock = lock_create();
    self->local = local;
    self->mappings[0] = (port_mapping){false, udp_port, udp_port};
    self->mappings[1] = (port_mapping){true, tcp_port, tcp_port};
    self->count = tcp_port ? 2 : 1;
    self->thread = thread_start(run, self, error);
    if (self->thread)
        return self;
    destroy(self);
    return NULL;
}

void port_mapper_wait(port_mapper *self)
{
    uint64_t end_ns = clock_now_ns() + WAIT_NS;
    lock_acquire(self->lock);
    while (self->status.state == MAPPING_ASKING && lock_wait_until(self->lock, end_ns))
        continue;
    lock_release(self->lock);
}

bool port_mapper_poll(port_mapper *self, mapping_status *out)
{
    lock_acquire(self->lock);
    bool changed = self->changed;
    if (changed)
        *out = self->status;
    self->changed = false;
    lock_release(self->lock);
    return changed;
}

void port_mapper_stop(port_mapper *self)
{
    if (!self)
        return;
    uint64_t end_ns = clock_now_ns() + WAIT_NS;
    os_thread *thread = self->thread;
    lock_acquire(self->lock);
    self->stopping = true;
    lock_notify(self->lock);
    while (!self->stopped && lock_wait_until(self->lock, end_ns))
        continue;
    bool abandoned = self->abandoned = !self->stopped;
    lock_release(self->lock);
    if (abandoned) {
        thread_detach(thread);
        return;
    }
    thread_join(thread);
    destroy(self);
}
