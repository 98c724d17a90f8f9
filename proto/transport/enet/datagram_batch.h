/* Outgoing UDP datagrams, handed to the system many at a time where it allows that. */
#pragma once

#include <enet/enet.h>
#include <stdint.h>

enum { BATCH_DATAGRAM_BYTES_MAX = 1232 };

typedef struct datagram_batch datagram_batch;

/* The socket is borrowed, and must not block. */
datagram_batch *datagram_batch_create(ENetSocket socket, uint32_t capacity);
void datagram_batch_destroy(datagram_batch *self);

/* Returns `size` bytes for the caller to fill. A full batch is sent first. */
uint8_t *datagram_batch_add(datagram_batch *self, ENetAddress to, size_t size);
/* A datagram that the system refuses is lost, as it might be on the way. */
void datagram_batch_send(datagram_batch *self);
