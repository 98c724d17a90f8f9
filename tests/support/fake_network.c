#include "common/base/memory.h"
#include "tests/support/fake_endpoint.h"

#include <assert.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>

void free_datagrams(datagram *list)
{
    while (list) {
        datagram *next = list->next;
        free(list);
        list = next;
    }
}

/* ENet puts a tick's acknowledgements of a transfer in one datagram, so they are lost together. */
static bool is_lost(endpoint *at, int direction, const datagram *sent)
{
    fake_network *network = at->network;
    if (sent->kind != ACKNOWLEDGEMENT || sent->stream != CHANNEL_BULK)
        return random_unit(&network->random) < at->line.loss;
    if (at->batch_ns[direction] != network->now_ns)
        at->batch_lost[direction] = random_unit(&network->random) < at->line.loss;
    at->batch_ns[direction] = network->now_ns;
    return at->batch_lost[direction];
}

/* Moves *at_ns on to when the datagram leaves the line. False if it never does. */
static bool cross_line(endpoint *at, int direction, const datagram *sent, uint64_t *at_ns)
{
    size_t size = HEADER_BYTES + sent->size;
    const fake_line *line = &at->line;
    random_state *random = &at->network->random;
    if (line->cut || (line->loss > 0 && is_lost(at, direction, sent)))
        return false;
    if (line->bytes_per_s) {
        uint64_t *busy_ns = &at->busy_until_ns[direction];
        if (*busy_ns > *at_ns + (line->queue_ms ? line->queue_ms : 1000) * MILLISECOND_NS)
            return false;
        *at_ns = *busy_ns = MAX(*busy_ns, *at_ns) + size * SECOND_NS / line->bytes_per_s;
    }
    *at_ns += line->delay_ms * MILLISECOND_NS;
    if (line->jitter_ms)
        *at_ns += random_below(random, line->jitter_ms * 1000) * UINT64_C(1000);
    return true;
}

static void put_in_inbox(endpoint *to, datagram *copy)
{
    bool goes_last = to->inbox && to->inbox_last->due_ns <= copy->due_ns;
    datagram **place = goes_last ? &to->inbox_last->next : &to->inbox;
    while (*place && (*place)->due_ns <= copy->due_ns)
        place = &(*place)->next;
    copy->next = *place;
    *place = copy;
    if (!copy->next)
        to->inbox_last = copy;
}

static endpoint *endpoint_at(fake_network *network, net_address address)
{
    size_t *hint = &network->last_found[(host_to_ipv4(address.host) * UINT64_C(31) + address.port) %
                                        ADDRESS_HINTS];
    for (size_t i = 0; i < network->count; i++) {
        size_t at = (*hint + i) % network->count;
        if (same_address(network->endpoints[at]->base.local, address)) {
            *hint = at;
            return network->endpoints[at];
        }
    }
    return NULL;
}

void fake_network_carry(endpoint *from, const datagram *original)
{
    fake_network *network = from->network;
    size_t size = HEADER_BYTES + original->size;
    from->base.traffic.bytes_sent += size;
    from->base.traffic.datagrams_sent++;
    endpoint *to = endpoint_at(network, original->to);
    if (!to)
        return;
    float duplication = from->line.duplication + to->line.duplication;
    int copies = duplication > 0 && random_unit(&network->random) < duplication ? 2 : 1;
    while (copies-- > 0) {
        uint64_t at_ns = network->now_ns;
        if (!cross_line(from, 0, original, &at_ns) || !cross_line(to, 1, original, &at_ns))
            continue;
        datagram *copy = memory_copy(original, sizeof *copy + original->size);
        copy->from = from->base.local;
        copy->due_ns = at_ns;
        put_in_inbox(to, copy);
    }
}

static uint32_t draw_from_system(void)
{
    return randombytes_sysrandom_implementation.random();
}

/* Keys, shares and so the dice. They never repeat within a program, and always between its runs. */
static void draw_in_sequence(void *const out, const size_t size)
{
    static atomic_uint draws;
    const uint32_t seed[randombytes_SEEDBYTES / sizeof(uint32_t)] = {draws++};
    randombytes_buf_deterministic(out, size, (const uint8_t *)seed);
}

fake_network *fake_network_create(uint64_t seed)
{
    static randombytes_implementation repeatable = {.random = draw_from_system,
                                                    .buf = draw_in_sequence};
    randombytes_set_implementation(&repeatable);
    fake_network *network = memory_zeroed(1, sizeof *network);
    network->random = random_from_seed(seed);
    network->now_ns = 1000 * SECOND_NS;
    network->last_port = 40000;
    return network;
}

void fake_network_destroy(fake_network *network)
{
    assert(network->count == 0);
    free(network->endpoints);
    free(network);
}

void fake_network_advance(fake_network *network, uint64_t elapsed_ns)
{
    network->now_ns += elapsed_ns;
}

uint64_t fake_network_now_ns(const fake_network *network)
{
    return network->now_ns;
}

void fake_network_attach(fake_network *network, endpoint *self, net_address address)
{
    self->network = network;
    fake_network_move(&self->base, address);
    network->endpoints = memory_reserve(network->endpoints, &network->capacity, network->count + 1,
                                        sizeof(endpoint *));
    network->endpoints[network->count++] = self;
}

void fake_network_detach(endpoint *self)
{
    fake_network *network = self->network;
    for (size_t i = 0; i < network->count; i++) {
        if (network->endpoints[i] == self)
            network->endpoints[i] = network->endpoints[--network->count];
    }
    free_datagrams(self->inbox);
}

void fake_network_set_line(transport *at, fake_line line)
{
    ((endpoint *)at)->line = line;
}

void fake_network_move(transport *at, net_address address)
{
    endpoint *self = (endpoint *)at;
    if (address.port == 0)
        address.port = ++self->network->last_port;
    at->local = address;
    free_datagrams(self->inbox);
    self->inbox = NULL;
}

void fake_network_tap(fake_network *network, fake_tap *tap, void *context)
{
    network->tap = tap;
    network->tap_context = context;
}
