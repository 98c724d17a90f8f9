/* A bare ENet host that only moves packets, once a tick, for a room to be compared with. Its
 * clients, one socket each, run in a child process. Like a room and its bots, each has its own
 * core.
 *
 *   bench_enet CLIENTS SECONDS PACKETS_PER_S DOWN_BYTES UP_BYTES */
#include <enet/enet.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_HZ = 60, CHANNELS = 3, STATE_CHANNEL = 1, JOIN_SECONDS_MAX = 60, JOINS_PER_TICK = 8 };

typedef struct {
    uint32_t clients, seconds, ticks_apart, down_bytes, up_bytes;
} workload;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void wait_for_tick(double start_s, uint32_t tick)
{
    double early_s = start_s + (double)tick / TICK_HZ - seconds_on(CLOCK_MONOTONIC);
    if (early_s > 0)
        usleep((useconds_t)(early_s * 1e6));
}

/* Counts from 0 among the cores that are allowed. */
static void keep_to_core(int nth)
{
    cpu_set_t allowed, one;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    nth %= CPU_COUNT(&allowed);
    int core = 0;
    while (!CPU_ISSET(core, &allowed) || nth-- > 0)
        core++;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

/* Returns how many packets came. */
static uint32_t service(ENetHost *host)
{
    uint32_t packets = 0;
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_ping_interval(event.peer, 1000);
            enet_peer_throttle_configure(event.peer, 5000, 2, 0);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
            packets++;
        }
    }
    return packets;
}

static void send_state(ENetPeer *peer, uint32_t size)
{
    static const uint8_t payload[1400];
    if (peer->state == ENET_PEER_STATE_CONNECTED)
        enet_peer_send(peer, STATE_CHANNEL,
                       enet_packet_create(payload, size, ENET_PACKET_FLAG_UNSEQUENCED));
}

static void run_clients(const workload *work, const ENetAddress *address, pid_t parent)
{
    ENetHost **hosts = calloc(work->clients, sizeof(ENetHost *));
    double start_s = seconds_on(CLOCK_MONOTONIC);
    for (uint32_t tick = 0; getppid() == parent; wait_for_tick(start_s, ++tick)) {
        for (uint32_t i = 0; i < work->clients && i < tick * JOINS_PER_TICK; i++) {
            if (!hosts[i]) {
                hosts[i] = enet_host_create(NULL, 1, CHANNELS, 0, 0);
                if (!hosts[i])
                    abort();
                enet_host_connect(hosts[i], address, CHANNELS, 0);
            }
            if ((tick + i) % work->ticks_apart == 0)
                send_state(hosts[i]->peers, work->up_bytes);
            service(hosts[i]);
        }
    }
    _exit(0);
}

static uint32_t host_tick(const workload *work, ENetHost *host, uint32_t tick)
{
    uint32_t packets = service(host);
    for (uint32_t i = tick % work->ticks_apart; i < work->clients; i += work->ticks_apart)
        send_state(&host->peers[i], work->down_bytes);
    enet_host_flush(host);
    return packets;
}

static bool run_host(const workload *work, ENetHost *host)
{
    double start_s = seconds_on(CLOCK_MONOTONIC);
    uint32_t tick = 0;
    while (host->connectedPeers < work->clients && tick < JOIN_SECONDS_MAX * TICK_HZ) {
        host_tick(work, host, tick);
        wait_for_tick(start_s, ++tick);
    }
    double cpu_s = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    uint32_t ticks = work->seconds * TICK_HZ, received = 0;
    for (uint32_t end = tick + ticks; tick < end; wait_for_tick(start_s, ++tick))
        received += host_tick(work, host, tick);
    cpu_s += seconds_on(CLOCK_PROCESS_CPUTIME_ID);

    double arrived = (double)received * work->ticks_apart / ((double)ticks * work->clients);
    printf("{\"cores\":%.5f,\"inputs_arrived\":%.3f}\n", cpu_s / work->seconds, arrived);
    return host->connectedPeers == work->clients;
}

int main(int argc, char **argv)
{
    uint32_t numbers[5] = {0};
    for (int i = 1; i < argc && i <= 5; i++)
        numbers[i - 1] = (uint32_t)strtoul(argv[i], NULL, 10);
    if (!numbers[0] || !numbers[1] || !numbers[2] || numbers[2] > TICK_HZ || numbers[3] > 1372 ||
        numbers[4] > 1372) {
        fputs("usage: bench_enet CLIENTS SECONDS PACKETS_PER_S DOWN_BYTES UP_BYTES\n", stderr);
        return 2;
    }
    workload work = {numbers[0], numbers[1], TICK_HZ / numbers[2], numbers[3], numbers[4]};

    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(0x7f000001)};
    ENetHost *host = enet_host_create(&loopback, work.clients, CHANNELS, 0, 0);
    if (!host)
        return 1;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    pid_t parent = getpid(), child = fork();
    keep_to_core(child == 0);
    if (child == 0)
        run_clients(&work, &host->address, parent);
    if (child < 0)
        return 1;
    bool sound = run_host(&work, host);
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    enet_host_destroy(host);
    return sound ? 0 : 1;
}
