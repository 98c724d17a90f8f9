/* The transport, over the browser's WebSocket. */
#pragma once

#include "proto/transport/transport.h"

transport *browser_transport_create(void);
