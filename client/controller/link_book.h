/* The links that a client shows and copies. Each one for guests is taken apart and written again
 * from its address and key alone, so no token can ride on it. */
#pragma once

#include "client/present/screen.h"

typedef struct link_book link_book;

link_book *link_book_create(void);
void link_book_destroy(link_book *self);
/* As the shell knows them. Any may be NULL. */
void link_book_set(link_book *self, const char *link, const char *invite, const char *console_link);
void link_book_set_network(link_book *self, const host_network *network);
/* `info` may be NULL. The result lasts until the next call. */
screen_links link_book_choose(link_book *self, const room_info *info, const drafts *d);
