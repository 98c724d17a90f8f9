/* A bad network between clients and a room, all on 127.0.0.1. It prints {"port":N} and runs until
 * it is ended. On SIGUSR1 its clients reach the room from new addresses, as after changing
 * networks. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/platform/options.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { CLIENTS_MAX = 256, DATAGRAM_BYTES_MAX = 4096 };

typedef struct {
    struct sockaddr_in address;
    uv_udp_t *toward_room; /* NULL until it is needed */
} client;

typedef struct {
    uint32_t room_port, delay_ms, jitter_ms;
    double loss, duplication;
    uint64_t seed;
    random_state random;
    uv_udp_t front;
    struct sockaddr_in room;
    client clients[CLIENTS_MAX];
    uint32_t client_count;
    char buffer[DATAGRAM_BYTES_MAX];
} relay;

typedef struct {
    uv_timer_t timer;
    client *owner;
    bool to_room;
    size_t size;
    char data[];
} delayed;

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    relay *self = handle->loop->data;
    *buffer = uv_buf_init(self->buffer, sizeof self->buffer);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags);

static void open_socket(uv_udp_t *socket, client *owner)
{
    struct sockaddr_in local;
    int buffer_bytes = 4 << 20;
    uv_ip4_addr("127.0.0.1", 0, &local);
    if (uv_udp_init(uv_default_loop(), socket) || uv_udp_bind(socket, (struct sockaddr *)&local, 0))
        abort();
    socket->data = owner;
    uv_recv_buffer_size((uv_handle_t *)socket, &buffer_bytes);
    uv_udp_recv_start(socket, lend_buffer, on_datagram);
}

static void pass_on(uv_timer_t *timer)
{
    relay *self = timer->loop->data;
    delayed *datagram = (delayed *)timer;
    client *owner = datagram->owner;
    if (!owner->toward_room) {
        owner->toward_room = memory_zeroed(1, sizeof *owner->toward_room);
        open_socket(owner->toward_room, owner);
    }
    uv_buf_t buffer = uv_buf_init(datagram->data, (unsigned)datagram->size);
    uv_udp_try_send(datagram->to_room ? owner->toward_room : &self->front, &buffer, 1,
                    (struct sockaddr *)(datagram->to_room ? &self->room : &owner->address));
    uv_close((uv_handle_t *)timer, free_handle);
}

static client *client_at(relay *self, const struct sockaddr_in *address)
{
    for (uint32_t i = 0; i < self->client_count; i++) {
        if (self->clients[i].address.sin_port == address->sin_port)
            return &self->clients[i];
    }
    if (self->client_count == CLIENTS_MAX)
        return NULL;
    self->clients[self->client_count].address = *address;
    return &self->clients[self->client_count++];
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags)
{
    (void)flags;
    relay *self = socket->loop->data;
    if (size <= 0)
        return;
    bool to_room = socket == &self->front;
    client *owner = to_room ? client_at(self, (const struct sockaddr_in *)from) : socket->data;
    if (!owner || random_unit(&self->random) < self->loss)
        return;
    for (int copies = random_unit(&self->random) < self->duplication ? 2 : 1; copies > 0;
         copies--) {
        delayed *datagram = memory_zeroed(1, sizeof *datagram + (size_t)size);
        *datagram = (delayed){.owner = owner, .to_room = to_room, .size = (size_t)size};
        memcpy(datagram->data, buffer->base, datagram->size);
        uv_timer_init(socket->loop, &datagram->timer);
        uv_timer_start(&datagram->timer, pass_on,
                       self->delay_ms + random_below(&self->random, self->jitter_ms + 1), 0);
    }
}

static void change_addresses(uv_signal_t *signal, int number)
{
    (void)number;
    relay *self = signal->loop->data;
    for (client *each = self->clients; each < self->clients + self->client_count; each++) {
        if (each->toward_room)
            uv_close((uv_handle_t *)each->toward_room, free_handle);
        each->toward_room = NULL;
    }
}

int main(int argc, char **argv)
{
    static relay self;
    const option options[] = {
        {"--to", "PORT", "the room's port", .count = &self.room_port, .min = 1, .max = 65535},
        {"--delay", "MS", "each way", .count = &self.delay_ms, .max = 5000},
        {"--jitter", "MS", "up to this much more", .count = &self.jitter_ms, .max = 5000},
        {"--loss", "P", "each way, from 0 to 1", .number = &self.loss, .max = 1},
        {"--duplication", "P", "the same", .number = &self.duplication, .max = 1},
        {"--seed", "N", "for all of those", .serial = &self.seed},
        {0},
    };
    const command_line line = {"relay", NULL, "Relays UDP on 127.0.0.1, badly.",
                               "relay --to 7815 --delay 75 --jitter 30 --loss 0.05", options};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    if (self.room_port == 0)
        return options_usage_error(line.program, "--to is needed");

    uv_loop_t *loop = uv_default_loop();
    loop->data = &self;
    self.random = random_from_seed(self.seed);
    uv_ip4_addr("127.0.0.1", (int)self.room_port, &self.room);
    open_socket(&self.front, NULL);
    uv_signal_t moved;
    uv_signal_init(loop, &moved);
    uv_signal_start(&moved, change_addresses, SIGUSR1);

    struct sockaddr_in bound;
    int size = sizeof bound;
    uv_udp_getsockname(&self.front, (struct sockaddr *)&bound, &size);
    printf("{\"port\":%u}\n", ntohs(bound.sin_port));
    fflush(stdout);
    return uv_run(loop, UV_RUN_DEFAULT);
}
