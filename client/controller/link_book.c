#include "client/controller/link_book.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/secure/invite.h"

#include <stdio.h>
#include <stdlib.h>

enum { ADDRESSES_MAX = HOST_ADAPTERS_MAX + 2 };

typedef struct {
    char label[ADAPTER_LABEL_BYTES + INVITE_TEXT_BYTES + 8], place[INVITE_TEXT_BYTES];
    char link[INVITE_TEXT_BYTES], invite[INVITE_TEXT_BYTES];
    bool loopback;
} room_address;

struct link_book {
    char link[INVITE_LINK_BYTES], invite[INVITE_LINK_BYTES], console_link[INVITE_LINK_BYTES];
    char told_link[LINK_ADDRESS_BYTES], told_invite[LINK_ADDRESS_BYTES]; /* by the room */
    bool hosting;
    host_network network;
    room_address addresses[ADDRESSES_MAX]; /* the best first */
    uint32_t count;
};

link_book *link_book_create(void)
{
    return memory_zeroed(1, sizeof(link_book));
}

void link_book_destroy(link_book *self)
{
    free(self);
}

static void read_link(room_address *address, const char *text)
{
    invite room;
    error_info ignored;
    if (!text[0] || !invite_parse(text, &room, &ignored) ||
        (room.scheme != SCHEME_MOONROOM && !room.has_key))
        return;
    invite_format(room.scheme == SCHEME_MOONROOM ? address->invite : address->link, &room);
    invite_format_place(address->place, &room);
    address->loopback = strcmp(room.host, "localhost") == 0 || strcmp(room.host, "::1") == 0 ||
                        strncmp(room.host, "127.", 4) == 0;
}

static void add_address(link_book *self, const char *name, const char *link,
                        const char *invite_text, bool loopback)
{
    room_address address = {0};
    read_link(&address, invite_text);
    read_link(&address, link);
    if (!address.place[0] || address.loopback != loopback)
        return;
    uint32_t at = 0;
    while (at < self->count && strcmp(self->addresses[at].place, address.place) != 0)
        at++;
    room_address *kept = &self->addresses[at];
    if (at == self->count)
        self->addresses[self->count++] = address;
    if (!kept->link[0])
        memcpy(kept->link, address.link, sizeof kept->link);
    if (!kept->invite[0])
        memcpy(kept->invite, address.invite, sizeof kept->invite);
    if (name[0] || !kept->label[0])
        snprintf(kept->label, sizeof kept->label, "%s%s%s", name, name[0] ? " · " : "",
                 address.place);
}

/* The link that this client came by is known to work, unless it leads only to this machine. */
static void list_addresses(link_book *self)
{
    self->count = 0;
    for (int loopback = 0; loopback < 2 && self->count == 0; loopback++) {
        add_address(self, "", self->link, self->invite, loopback);
        add_address(self, "", self->told_link, self->told_invite, loopback);
        for (uint32_t i = 0; i < self->network.adapter_count; i++) {
            const host_adapter *adapter = &self->network.adapters[i];
            add_address(self, adapter->name, adapter->link, adapter->invite, loopback);
        }
    }
}

void link_book_set(link_book *self, const char *link, const char *invite_text,
                   const char *console_link)
{
    text_copy(self->link, sizeof self->link, link ? link : "");
    text_copy(self->invite, sizeof self->invite, invite_text ? invite_text : "");
    text_copy(self->console_link, sizeof self->console_link, console_link ? console_link : "");
    list_addresses(self);
}

void link_book_set_network(link_book *self, const host_network *network)
{
    self->hosting = true;
    self->network = *network;
    self->network.adapter_count = MIN(network->adapter_count, HOST_ADAPTERS_MAX);
    list_addresses(self);
}

screen_links link_book_choose(link_book *self, const room_info *info, const drafts *d)
{
    if (info && (strcmp(info->link, self->told_link) != 0 ||
                 strcmp(info->invite, self->told_invite) != 0)) {
        memcpy(self->told_link, info->link, sizeof self->told_link);
        memcpy(self->told_invite, info->invite, sizeof self->told_invite);
        list_addresses(self);
    }
    screen_links links = {"", "", self->console_link, self->count,
                          .network = self->hosting ? &self->network : NULL};
    /* What the chosen address lacks comes from the best one that has it. */
    uint32_t chosen = drafts_choice(d, DRAFT_ADDRESS, self->count);
    for (uint32_t i = 0; i < self->count; i++) {
        const room_address *address = &self->addresses[i];
        links.addresses[i] = address->label;
        if (address->link[0] && (i == chosen || !links.link[0]))
            links.link = address->link;
        if (address->invite[0] && (i == chosen || !links.invite[0]))
            links.invite = address->invite;
    }
    return links;
}
