/* What the program round the screens, the window or the page, has to offer them. */
#pragma once

#include "client/present/phrases.h"

/* A control is shown only if the shell can do what it leads to. */
typedef enum {
    SHELL_CAN_PRINT = 1,
    SHELL_CAN_RECORD_CLIP = 2,
    SHELL_CAN_CHOOSE_FILE = 4, /* otherwise a level has to be dropped */
} shell_ability;

/* In the menu. */
typedef struct {
    phrase label;
    int32_t number;
} shell_entry;

enum { HOST_ADAPTERS_MAX = 16, ADAPTER_LABEL_BYTES = 128, ADAPTER_LINK_BYTES = 512 };

typedef enum { PORT_ASKING, PORT_OPEN, PORT_NO_ROUTER, PORT_REFUSED, PORT_SHARED } port_outcome;

typedef struct {
    char name[ADAPTER_LABEL_BYTES];
    char link[ADAPTER_LINK_BYTES], invite[ADAPTER_LINK_BYTES]; /* either may be empty */
} host_adapter;

/* How a room on this machine is reached. */
typedef struct {
    bool open_port;
    port_outcome port; /* when `open_port` */
    uint32_t adapter_count;
    host_adapter adapters[HOST_ADAPTERS_MAX]; /* the best first */
} host_network;
