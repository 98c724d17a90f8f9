/* Copying, printing, saving and leaving. */
#include "client/controller/actions/actions.h"

#include "client/present/wording.h"

static void copy_link(const action_context *c, int32_t which)
{
    const screen *s = c->screen;
    const char *link = which == LINK_INVITE ? s->links.invite : s->links.link;
    if (which == LINK_CONSOLE)
        link = screen_has(s, NEEDS_ADMIN) ? s->links.console_link : "";
    if (!link[0])
        return;
    byte_buffer text = {0};
    bytes_printf(&text, "%s%s", link, which == LINK_PROJECTOR ? "&view=projector" : "");
    outbox_ask(c->outbox, SHELL_COPY, 0, (const char *)text.data);
    bytes_free(&text);
    outbox_toast(c->outbox, which == LINK_CONSOLE ? SAY(COPIED_SECRET) : SAY(COPIED), TONE_GOOD);
}

static void fetch(const action_context *c, request_kind kind, request_purpose purpose)
{
    if (c->requests)
        room_requests_send(c->requests,
                           &(request_message){.kind = kind, .with_throws = kind == REQUEST_RESULTS},
                           purpose);
}

bool apply_shell_action(const action_context *c, ui_action action)
{
    const screen *s = c->screen;
    switch (action.kind) {
    case DO_COPY_LINK:
        copy_link(c, action.index);
        return true;
    case DO_PRINT:
        outbox_ask(c->outbox, SHELL_PRINT, 0, "");
        return true;
    case DO_SCREENSHOT:
        outbox_ask(c->outbox, SHELL_SCREENSHOT, 0, file_name(s, TEXT_FILE_PICTURE, ".png"));
        return true;
    case DO_SAVE_POSTER:
        if (s->at.kind == PANEL_POSTER)
            outbox_ask(c->outbox, SHELL_SAVE_POSTER, 0, file_name(s, TEXT_FILE_POSTER, ".png"));
        return true;
    case DO_SAVE_RECORDING:
        fetch(c, REQUEST_RECORDING, FOR_RECORDING_FILE);
        return true;
    case DO_FETCH_THROWS:
        fetch(c, REQUEST_RESULTS, FOR_THROW_LIST);
        return true;
    case DO_OPEN_PORT:
        if (s->links.network)
            outbox_ask(c->outbox, SHELL_OPEN_PORT, action.number != 0, "");
        return true;
    case DO_LEAVE:
        if (!s->hosting || !asks_first(c, action, NULL))
            outbox_ask(c->outbox, SHELL_LEAVE, 0, "");
        return true;
    case DO_SHELL:
        outbox_ask(c->outbox, SHELL_ENTRY, action.index, "");
        return true;
    default:
        return false;
    }
}
