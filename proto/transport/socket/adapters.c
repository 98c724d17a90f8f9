#include "proto/transport/socket/adapters.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transport/socket/socket.h"

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0)
            return true;
    }
    return false;
}

adapter_reach adapter_judge(const char *name, const uint8_t mac[6], net_host host,
                            uint32_t prefix_bits)
{
    static const char *const bridges[] = {
        "docker",  "br-",     "veth",   "virbr",     "cni",       "podman",     "lx", "vmnet",
        "vboxnet", "flannel", "VMware", "vEthernet", "Bluetooth", "VirtualBox", NULL};
    static const char *const tunnels[] = {"tun",       "tap",       "wg",       "zt",      "ppp",
                                          "tailscale", "Tailscale", "ZeroTier", "OpenVPN", NULL};
    /* Windows gives VirtualBox's adapter a name like any other's. */
    static const uint8_t virtualbox[] = {0x0a, 0x00, 0x27};
    uint32_t ipv4 = host_to_ipv4(host);
    if (host_is_loopback(host))
        return REACH_LOOPBACK;
    if (starts_with_any(name, bridges) || memcmp(mac, virtualbox, sizeof virtualbox) == 0 ||
        ipv4 >> 16 == 0xa9fe)
        return REACH_VIRTUAL;
    if (starts_with_any(name, tunnels) || (ipv4 && prefix_bits == 128))
        return REACH_TUNNEL;
    if (!ipv4)
        return REACH_IPV6;
    if (ipv4 >> 16 == 0xc0a8)
        return REACH_HOME;
    return ipv4 >> 24 == 10 || ipv4 >> 20 == 0xac1 ? REACH_OFFICE : REACH_PUBLIC;
}

static uint32_t count_ones(const void *bytes, size_t size)
{
    uint32_t ones = 0;
    for (size_t i = 0; i < size; i++)
        ones += (uint32_t)__builtin_popcount(((const uint8_t *)bytes)[i]);
    return ones;
}

static adapter describe(const uv_interface_address_t *from)
{
    adapter result = {.host = address_from_system((const struct sockaddr *)&from->address).host};
    text_clean(result.name, sizeof result.name, from->name, strlen(from->name));
    result.prefix_bits = from->address.address4.sin_family == AF_INET
                             ? 96 + count_ones(&from->netmask.netmask4.sin_addr, 4)
                             : count_ones(&from->netmask.netmask6.sin6_addr, 16);
    result.reach = adapter_judge(result.name, (const uint8_t *)from->phys_addr, result.host,
                                 result.prefix_bits);
    return result;
}

adapter_list adapters_list(void)
{
    static const net_host link_local = {{0xfe, 0x80}};
    adapter_list list = {0};
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return list;
    for (int i = 0; i < count && list.count < ADAPTERS_MAX; i++) {
        adapter next = describe(&interfaces[i]);
        if (host_in_network(next.host, link_local, 10))
            continue;
        uint32_t at = list.count++;
        for (; at > 0 && list.at[at - 1].reach < next.reach; at--)
            list.at[at] = list.at[at - 1];
        list.at[at] = next;
    }
    uv_free_interface_addresses(interfaces, count);
    return list;
}

net_host adapters_best_host(void)
{
    adapter_list list = adapters_list();
    return list.at[0].reach > REACH_LOOPBACK ? list.at[0].host : host_from_ipv4(IPV4_LOOPBACK);
}

const adapter *adapters_find_network(const adapter_list *list, net_host host)
{
    for (const adapter *one = list->at; one < list->at + list->count; one++) {
        if (host_in_network(host, one->host, one->prefix_bits))
            return one;
    }
    return NULL;
}
