/* The guests' link and its QR code, and for the host, how far that link reaches. */
#include "client/present/nodes.h"

static void add_link(const screen *s, panel_node *body, const char *link, const char *label,
                     link_kind which)
{
    add_code(s, body, link);
    add_button(s, body, label, ACT(COPY_LINK, which));
}

static void add_addresses(const screen *s, panel_node *body)
{
    const screen_links *links = &s->links;
    if (links->address_count < 2 || !screen_has(s, NEEDS_ADMIN))
        return;
    panel_node *choice = add_choice(s, body, SAY(WHICH_ADDRESS), ACT(EDIT, DRAFT_ADDRESS),
                                    drafts_choice(s->drafts, DRAFT_ADDRESS, links->address_count));
    for (uint32_t i = 0; i < links->address_count; i++)
        add_text(s, choice, links->addresses[i], TONE_PLAIN);
}

static void add_open_port(const screen *s, panel_node *body, const host_network *network)
{
    panel_node *card = add_node(s, body, NODE_CARD, SAY(FRIENDS_ELSEWHERE));
    add_toggle(s, card, SAY(OPEN_PORT), ACT(OPEN_PORT, 0), network->open_port);
    if (!network->open_port) {
        add_text(s, card, SAY(PORT_CLOSED), TONE_QUIET);
        return;
    }
    bool failed = network->port > PORT_OPEN;
    add_text(s, card, say(s, (int)(TEXT_PORT_ASKING + network->port)),
             failed ? TONE_ALERT : TONE_GOOD);
    if (failed)
        add_text(s, card, SAY(PORT_OTHER_WAYS), TONE_PLAIN);
}

void invite_panel(const screen *s, panel *out)
{
    const screen_links *links = &s->links;
    out->title = SAY(MENU_INVITE);
    if (links->link[0]) {
        add_qr(s, out->body, SAY(SCAN_TO_JOIN), links->link);
        add_text(s, out->body, SAY(INVITE_HOW), TONE_PLAIN);
        add_link(s, out->body, links->link, SAY(COPY_LINK), LINK_GUESTS);
    } else {
        add_text(s, out->body, SAY(NO_PAGE), TONE_PLAIN);
    }
    if (s->info && s->info->has_password)
        add_text(s, out->body, SAY(INVITE_PASSWORD), TONE_QUIET);
    if (s->status->locked)
        add_text(s, out->body, SAY(FAILURE_LOCKED), TONE_ALERT);
    add_addresses(s, out->body);
    if (links->network && !s->projector)
        add_open_port(s, out->body, links->network);
    if (links->invite[0] && links->link[0])
        add_button(s, out->body, SAY(COPY_INVITE), ACT(COPY_LINK, LINK_INVITE))->tone = TONE_QUIET;
    else if (links->invite[0])
        add_link(s, out->body, links->invite, SAY(COPY_INVITE), LINK_INVITE);
    add_opener(s, out->body, SAY(CONSOLE), PANEL_CONSOLE);
}
