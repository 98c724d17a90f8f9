#include "tests/support/screen_rig.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/secure/invite.h"
#include "tests/support/test.h"

#define UPRIGHT_PHONE (390.0f / 844)

screen_rig *screen_rig_create(room_rig_config config)
{
    screen_rig *rig = memory_zeroed(1, sizeof *rig);
    rig->room = room_rig_create(config);
    rig->camera = camera_settings_default();
    room_set_links(rig->room->room, screen_rig_link(rig), "");
    return rig;
}

void screen_rig_destroy(screen_rig *rig)
{
    for (user *u = rig->users; u < rig->users + rig->user_count; u++) {
        controller_destroy(u->controller);
        for (int kind = 0; kind <= SHELL_ENTRY; kind++)
            bytes_free(&u->texts[kind]);
        bytes_free(&u->file);
        bytes_free(&u->words);
    }
    room_rig_destroy(rig->room);
    free(rig);
}

const char *screen_rig_link(const screen_rig *rig)
{
    static char link[INVITE_TEXT_BYTES];
    invite_format(link, &(invite){"192.168.1.8", DEFAULT_PORT, true, true,
                                  rig->room->room_keys.public_key, SCHEME_HTTP});
    return link;
}

user *screen_rig_join(screen_rig *rig, session_config joining, controller_config config)
{
    assert_true(rig->user_count < USERS_MAX);
    user *u = &rig->users[rig->user_count++];
    u->rig = rig;
    u->client = room_rig_connect(rig->room, joining, (fake_line){0});
    u->client->frame_slices = 0;
    config.session = u->client->session;
    config.camera = &rig->camera;
    config.style = CAMERA_THIRD;
    config.spectating = joining.role == ROLE_SPECTATOR;
    u->controller = controller_create(&config);
    RUN_UNTIL(rig, 10, user_picture(u) && user_picture(u)->level);
    screen_rig_run(rig, 0.5f);
    return u;
}

user *screen_rig_seat(screen_rig *rig, const char *name, const char *admin_token, uint32_t table)
{
    user *u = screen_rig_join(
        rig, (session_config){.name = name, .admin_token = admin_token},
        (controller_config){.table = table, .abilities = SHELL_CAN_PRINT | SHELL_CAN_RECORD_CLIP});
    user_press(u, "Seat");
    assert_int_equal(user_picture(u)->own_table, table - 1);
    return u;
}

static void serve_requests(user *u)
{
    for (shell_request request; controller_next_request(u->controller, &request);) {
        u->asked[request.kind]++;
        bytes_free(&u->texts[request.kind]);
        bytes_printf(&u->texts[request.kind], "%s", request.text);
        if (request.kind == SHELL_SAVE_FILE) {
            bytes_free(&u->file);
            bytes_append(&u->file, request.bytes, request.size);
        }
    }
}

void screen_rig_tick(screen_rig *rig)
{
    room_rig_tick(rig->room);
    for (user *u = rig->users; u < rig->users + rig->user_count; u++) {
        controller_steer(u->controller, (steering){0}, TICK_S);
        controller_update(u->controller, room_rig_now_ns(rig->room), TICK_S, UPRIGHT_PHONE);
        serve_requests(u);
        bool looks = u->plays && world_tick(rig->room->world) % 20 == 0;
        if (looks && controller_hud(u->controller)->turn.own)
            controller_apply(u->controller, (ui_action){DO_THROW, .number = 0.5});
    }
}

void screen_rig_run(screen_rig *rig, float seconds)
{
    for (int32_t ticks = round_to_int(seconds * TICK_HZ); ticks > 0; ticks--)
        screen_rig_tick(rig);
}

static void write_text(byte_buffer *out, const char *text)
{
    check(text && text_is_clean(text, strlen(text)), "unclean: \"%s\"", text);
    if (text[0])
        bytes_printf(out, "%s|", text);
}

static void write_node(byte_buffer *out, const panel_node *node)
{
    bool control = node->kind >= NODE_BUTTON;
    check(!control || (node->action.kind != DO_NOTHING && (node->text[0] || node->hint[0])),
          "a control with no action or name: \"%s\"", node->text);
    write_text(out, node->text);
    write_text(out, node->kind == NODE_CODE ? "" : node->value);
    write_text(out, node->text[0] ? "" : node->hint);
    write_text(out, node->error);
    for (const panel_node *child = node->first; child; child = child->next)
        write_node(out, child);
    if (node->first)
        bytes_printf(out, "\n");
}

static void write_hud(byte_buffer *out, const hud *shown)
{
    const hud_scoreboard *board = &shown->scoreboard;
    write_text(out, shown->room);
    write_text(out, shown->table);
    write_text(out, shown->progress.shown ? shown->progress.text : "");
    write_text(out, shown->turn.shown ? shown->turn.headline : "");
    write_text(out, shown->turn.shown ? shown->turn.footnote : "");
    write_text(out, shown->result.shown ? shown->result.spoken : "");
    write_text(out, board->game_on ? board->champion_heading : "");
    for (uint32_t i = 0; i < board->prize_count; i++)
        write_text(out, board->prizes[i].name);
    for (uint32_t i = 0; i < shown->prompt_count; i++)
        write_text(out, shown->prompts[i].label);
    for (uint32_t i = 0; i < shown->line_count; i++)
        write_text(out, shown->lines[i].opacity > 0 ? shown->lines[i].text : "");
    if (shown->card.body) {
        write_text(out, shown->card.title);
        write_node(out, shown->card.body);
    }
}

const char *user_words(user *u)
{
    const panel *open = controller_panel(u->controller);
    const hud *shown = controller_hud(u->controller);
    bytes_free(&u->words);
    if (open) {
        write_text(&u->words, open->title);
        write_node(&u->words, open->body);
    } else {
        write_hud(&u->words, shown);
    }
    for (uint32_t i = 0; i < shown->toast_count; i++)
        write_text(&u->words, shown->toasts[i].text);
    return (const char *)u->words.data;
}

bool user_sees(user *u, const char *text)
{
    return strstr(user_words(u), text) != NULL;
}

static const panel_node *find_in(const panel_node *node, const char *label)
{
    const char *text = node->kind == NODE_TABLE_ROW ? node->first->text : node->text;
    if (node->action.kind != DO_NOTHING &&
        (strcmp(text, label) == 0 || strcmp(node->hint, label) == 0))
        return node;
    const panel_node *found = NULL;
    for (const panel_node *child = node->first; child && !found; child = child->next)
        found = find_in(child, label);
    return found;
}

const panel_node *user_find(user *u, const char *label)
{
    const panel *open = controller_panel(u->controller);
    return open ? find_in(open->body, label) : NULL;
}

/* By its id, as the page sends it. */
static void send_action(user *u, ui_action action, const char *value)
{
    controller_apply(u->controller, action_parse(action_name(action).text, value));
}

void user_press(user *u, const char *label)
{
    const panel_node *node = user_find(u, label);
    const hud *shown = controller_hud(u->controller);
    const hud_prompt *prompt = shown->prompts, *end = prompt + shown->prompt_count;
    while (prompt < end && !strstr(prompt->label, label))
        prompt++;
    bool can = controller_open_panel(u->controller) ? node && !node->disabled : prompt < end;
    check(can, "cannot press \"%s\" in:\n%s", label, user_words(u));
    if (node)
        send_action(u, node->action, node->kind != NODE_TOGGLE ? "" : node->selected ? "0" : "1");
    else
        send_action(u, prompt->action, "0.5");
    screen_rig_run(u->rig, 0.6f);
}

void user_type(user *u, const char *label, const char *text)
{
    const panel_node *node = user_find(u, label);
    check(node, "no \"%s\" in:\n%s", label, user_words(u));
    send_action(u, node->action, text);
}

void user_open(user *u, panel_kind kind)
{
    controller_apply(u->controller, (ui_action){DO_CLOSE});
    controller_apply(u->controller, (ui_action){DO_OPEN, (int32_t)kind});
    /* Looking is what makes a panel fetch what it needs. */
    for (int i = 0; i < 6 && controller_panel(u->controller); i++)
        screen_rig_run(u->rig, 0.1f);
}

const room_picture *user_picture(const user *u)
{
    return controller_scene(u->controller).picture;
}
