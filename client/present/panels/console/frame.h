#pragma once

#include "client/present/nodes.h"

/* Starts a screen of the console: its tabs, and any warning about the room. */
void begin_console(const screen *s, panel *out);
