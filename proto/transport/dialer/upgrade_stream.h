/* A client's connection to a room's /ws: TCP, TLS for an https link, and the HTTP upgrade. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/socket/address_text.h"
#include "proto/transport/websocket/websocket_stream.h"

/* Connects to one of `hosts`, a step at each read or write. Never NULL. */
byte_stream *upgrade_stream_open(const invite *room, const host_list *hosts);

/* Whether the head of an HTTP response accepts the upgrade that was asked for with `key`. */
bool upgrade_check_response(const char *head, const char *key, error_info *error);
