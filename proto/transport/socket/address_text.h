/* Addresses as people write them, and the lookup of names. */
#pragma once

#include "common/base/error.h"
#include "proto/transport/address.h"

enum { ADDRESS_TEXT_BYTES = 56, LOOKUP_HOSTS_MAX = 4 };

bool host_parse(const char *text, net_host *out); /* "10.0.0.2" or "2001:db8::1" */
void host_format(char out[ADDRESS_TEXT_BYTES], net_host host);
void address_format(char out[ADDRESS_TEXT_BYTES], net_address address); /* "[::1]:7815" */

typedef struct {
    net_host hosts[LOOKUP_HOSTS_MAX];
    uint32_t count;
} host_list;

/* An address or a name; IPv4 comes first. Both block while a name is looked up. */
bool host_lookup(const char *name, host_list *out, error_info *error);
bool address_resolve(const char *name, uint16_t port, net_address *out, error_info *error);
