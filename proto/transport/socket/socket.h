/* What differs between the systems' sockets. Failures are libuv's negative codes. */
#pragma once

#include "proto/transport/address.h"

#include <uv.h>

typedef uv_os_sock_t socket_handle;

void sockets_start(void); /* before any other use of sockets; it may be repeated */
int socket_last_error(void);
/* Lets the process have up to `wanted` sockets beside its files, and returns how many it may. */
uint32_t sockets_allow(uint32_t wanted);

net_address address_from_system(const struct sockaddr *address);

/* Keeps a UDP socket from child processes, and from being disturbed by a peer that has gone. */
void socket_prepare_udp(socket_handle udp);
size_t socket_receive_buffer_bytes(socket_handle any);

/* A non-blocking TCP listener. The zero host is every interface, and with `dual_stack` over IPv6
 * too where the system has it. Sets the port that was really bound. */
int socket_listen(net_address *local, bool dual_stack, socket_handle *out);
/* For a connected TCP socket: no delay before small writes, and little held back unsent. */
void socket_prepare_stream(socket_handle tcp);
/* Both give a size, or UV_EAGAIN, or another failure. The end of the stream is UV_EOF. */
ssize_t socket_read(socket_handle tcp, void *data, size_t capacity);
ssize_t socket_write(socket_handle tcp, const void *data, size_t size);
/* Ends both directions and leaves the socket for its owner to close. */
void socket_shut_down(socket_handle tcp);
void socket_close(socket_handle any);
