#include "proto/transport/enet/datagram_batch.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { CAPACITY_MAX = 32 };

typedef struct {
    ENetAddress to;
    size_t size;
    uint8_t bytes[BATCH_DATAGRAM_BYTES_MAX];
} datagram;

struct datagram_batch {
    ENetSocket socket;
    uint32_t count, capacity;
    datagram waiting[];
};

datagram_batch *datagram_batch_create(ENetSocket socket, uint32_t capacity)
{
    capacity = MIN(capacity, CAPACITY_MAX);
    datagram_batch *self = memory_zeroed(1, sizeof *self + capacity * sizeof(datagram));
    self->socket = socket;
    self->capacity = capacity;
    return self;
}

void datagram_batch_destroy(datagram_batch *self)
{
    free(self);
}

uint8_t *datagram_batch_add(datagram_batch *self, ENetAddress to, size_t size)
{
    assert(size <= BATCH_DATAGRAM_BYTES_MAX);
    if (self->count == self->capacity)
        datagram_batch_send(self);
    datagram *next = &self->waiting[self->count++];
    next->to = to;
    next->size = size;
    return next->bytes;
}

#ifdef __linux__

void datagram_batch_send(datagram_batch *self)
{
    struct sockaddr_in addresses[CAPACITY_MAX];
    struct iovec contents[CAPACITY_MAX];
    struct mmsghdr headers[CAPACITY_MAX];
    for (uint32_t i = 0; i < self->count; i++) {
        datagram *one = &self->waiting[i];
        addresses[i] = (struct sockaddr_in){AF_INET, htons(one->to.port), {one->to.host}};
        contents[i] = (struct iovec){one->bytes, one->size};
        headers[i] = (struct mmsghdr){{.msg_name = &addresses[i],
                                       .msg_namelen = sizeof addresses[i],
                                       .msg_iov = &contents[i],
                                       .msg_iovlen = 1}};
    }
    for (uint32_t done = 0; done < self->count;) {
        int sent = sendmmsg(self->socket, headers + done, self->count - done, 0);
        done += sent > 0 ? (uint32_t)sent : 1;
    }
    self->count = 0;
}

#else

void datagram_batch_send(datagram_batch *self)
{
    for (datagram *one = self->waiting; one < self->waiting + self->count; one++) {
        ENetBuffer contents = {.data = one->bytes, .dataLength = one->size};
        enet_socket_send(self->socket, &one->to, &contents, 1);
    }
    self->count = 0;
}

#endif
