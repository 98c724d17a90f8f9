#pragma once

#include "client/present/nodes.h"

/* A card that says how a table is getting on, for the caller to add its buttons to. */
panel_node *add_table_card(const screen *s, panel_node *parent, uint32_t table);
