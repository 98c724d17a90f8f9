#include "proto/transport/enet/datagram_batch.h"

#include "common/base/memory.h"

#include <assert.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { CAPACITY_MAX = 32 };

typedef struct {
    struct sockaddr_in to;
    struct iovec contents;
    uint8_t bytes[BATCH_DATAGRAM_BYTES_MAX];
} datagram;

struct datagram_batch {
    int socket;
    uint32_t count, capacity;
    datagram waiting[];
};

datagram_batch *datagram_batch_create(int socket, uint32_t capacity)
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

uint8_t *datagram_batch_add(datagram_batch *self, net_address to, size_t size)
{
    assert(size <= BATCH_DATAGRAM_BYTES_MAX);
    if (self->count == self->capacity)
        datagram_batch_send(self);
    datagram *next = &self->waiting[self->count++];
    next->to = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr.s_addr = htonl(to.host)};
    next->contents = (struct iovec){next->bytes, size};
    return next->bytes;
}

static struct msghdr header_of(datagram *one)
{
    return (struct msghdr){.msg_name = &one->to,
                           .msg_namelen = sizeof one->to,
                           .msg_iov = &one->contents,
                           .msg_iovlen = 1};
}

void datagram_batch_send(datagram_batch *self)
{
#ifdef __linux__
    struct mmsghdr headers[CAPACITY_MAX];
    for (uint32_t i = 0; i < self->count; i++)
        headers[i] = (struct mmsghdr){header_of(&self->waiting[i])};
    for (uint32_t done = 0; done < self->count;) {
        int sent = sendmmsg(self->socket, headers + done, self->count - done, 0);
        done += sent > 0 ? (uint32_t)sent : 1;
    }
#else
    for (uint32_t i = 0; i < self->count; i++) {
        struct msghdr header = header_of(&self->waiting[i]);
        sendmsg(self->socket, &header, 0);
    }
#endif
    self->count = 0;
}
