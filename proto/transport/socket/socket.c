#include "proto/transport/socket/socket.h"

#include "common/base/memory.h"

#include <string.h>

enum { BACKLOG = 1024, UNSENT_BYTES_MAX = 16 << 10 };

static void set_option(socket_handle handle, int level, int name, int value)
{
    setsockopt(handle, level, name, (const char *)&value, sizeof value);
}

#ifdef _WIN32

#include <mstcpip.h>

enum { SEND_FLAGS = 0, BOTH_DIRECTIONS = SD_BOTH };

void sockets_start(void)
{
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
}

int socket_last_error(void)
{
    return uv_translate_sys_error(WSAGetLastError());
}

uint32_t sockets_allow(uint32_t wanted)
{
    return wanted;
}

static void keep_from_children(socket_handle handle)
{
    SetHandleInformation((HANDLE)handle, HANDLE_FLAG_INHERIT, 0);
}

/* Otherwise the ICMP answer to one datagram makes the next read fail. */
void socket_prepare_udp(socket_handle udp)
{
    static const DWORD reports[] = {_WSAIOW(IOC_VENDOR, 12), _WSAIOW(IOC_VENDOR, 15)};
    for (size_t i = 0; i < COUNT_OF(reports); i++) { /* SIO_UDP_CONNRESET and SIO_UDP_NETRESET */
        BOOL wanted = FALSE;
        DWORD returned;
        WSAIoctl(udp, reports[i], &wanted, sizeof wanted, NULL, 0, &returned, NULL, NULL);
    }
    keep_from_children(udp);
}

static void prepare_listener(socket_handle tcp)
{
    u_long non_blocking = 1;
    ioctlsocket(tcp, (long)FIONBIO, &non_blocking);
    set_option(tcp, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
}

void socket_close(socket_handle any)
{
    closesocket(any);
}

#else

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SEND_FLAGS = MSG_NOSIGNAL, BOTH_DIRECTIONS = SHUT_RDWR, FILES_KEPT = 128 };

void sockets_start(void)
{
}

int socket_last_error(void)
{
    return uv_translate_sys_error(errno);
}

uint32_t sockets_allow(uint32_t wanted)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, MIN((rlim_t)wanted + FILES_KEPT, limit.rlim_max));
    setrlimit(RLIMIT_NOFILE, &limit);
    return (uint32_t)MIN(wanted, limit.rlim_cur - MIN(limit.rlim_cur / 2, FILES_KEPT));
}

static void keep_from_children(socket_handle handle)
{
    fcntl(handle, F_SETFD, FD_CLOEXEC);
}

void socket_prepare_udp(socket_handle udp)
{
    keep_from_children(udp);
}

static void prepare_listener(socket_handle tcp)
{
    fcntl(tcp, F_SETFL, O_NONBLOCK);
    /* A room that is restarted must not wait for its old connections to time out. */
    set_option(tcp, SOL_SOCKET, SO_REUSEADDR, 1);
}

void socket_close(socket_handle any)
{
    close(any);
}

#endif

net_address address_from_system(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET) {
        struct sockaddr_in four;
        memcpy(&four, address, sizeof four);
        return address_ipv4(ntohl(four.sin_addr.s_addr), ntohs(four.sin_port));
    }
    struct sockaddr_in6 six;
    memcpy(&six, address, sizeof six);
    net_address result = {.port = ntohs(six.sin6_port)};
    memcpy(result.host.bytes, &six.sin6_addr, sizeof result.host.bytes);
    return result;
}

size_t socket_receive_buffer_bytes(socket_handle any)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(any, SOL_SOCKET, SO_RCVBUF, (char *)&bytes, &size);
    return (size_t)bytes;
}

static int listen_with(int family, net_address *local, socket_handle *out)
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } address = {.six = {.sin6_family = AF_INET6, .sin6_port = htons(local->port)}};
    memcpy(&address.six.sin6_addr, local->host.bytes, sizeof local->host.bytes);
    if (family == AF_INET) {
        address.four = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(local->port)};
        address.four.sin_addr.s_addr = htonl(host_to_ipv4(local->host));
    }
    socklen_t size = family == AF_INET ? sizeof address.four : sizeof address.six;

    socket_handle tcp = socket(family, SOCK_STREAM, 0);
    if (tcp == (socket_handle)-1)
        return socket_last_error();
    keep_from_children(tcp);
    prepare_listener(tcp);
    if (family == AF_INET6)
        set_option(tcp, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (bind(tcp, &address.any, size) != 0 || listen(tcp, BACKLOG) != 0 ||
        getsockname(tcp, &address.any, &size) != 0) {
        int failure = socket_last_error();
        socket_close(tcp);
        return failure;
    }
    local->port = address_from_system(&address.any).port;
    *out = tcp;
    return 0;
}

int socket_listen(net_address *local, bool dual_stack, socket_handle *out)
{
    sockets_start();
    bool ipv6 = host_is_zero(local->host) ? dual_stack : host_is_ipv6(local->host);
    int failure = listen_with(ipv6 ? AF_INET6 : AF_INET, local, out);
    if (failure == UV_EAFNOSUPPORT && host_is_zero(local->host))
        return listen_with(AF_INET, local, out);
    return failure;
}

void socket_prepare_stream(socket_handle tcp)
{
    set_option(tcp, IPPROTO_TCP, TCP_NODELAY, 1);
#ifdef TCP_NOTSENT_LOWAT
    set_option(tcp, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES_MAX);
#endif
}

ssize_t socket_read(socket_handle tcp, void *data, size_t capacity)
{
    ssize_t size = recv(tcp, data, capacity, 0);
    return size > 0 ? size : size == 0 ? UV_EOF : socket_last_error();
}

ssize_t socket_write(socket_handle tcp, const void *data, size_t size)
{
    ssize_t sent = send(tcp, data, size, SEND_FLAGS);
    return sent >= 0 ? sent : socket_last_error();
}

void socket_shut_down(socket_handle tcp)
{
    shutdown(tcp, BOTH_DIRECTIONS);
}
