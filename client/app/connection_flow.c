#include "client/app/connection_flow.h"

#include "client/app/files/window_memory.h"
#include "client/app/secrets.h"
#include "client/app/session_pump.h"
#include "client/dial/dial.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/background_job.h"

#include <sodium.h>

/* A room to join. It is kept after a failure, to try again. */
typedef struct {
    char address[INVITE_LINK_BYTES], name[NAME_BYTES];
    room_secrets secrets;
} destination;

struct connection_flow {
    const app_options *options;
    const client_settings *settings;
    const shell_entry *menu;
    language spoken;
    flow_state state;
    destination to;
    session_pump *pump;
    hosting *hosting;
    /* A session's end may wait for a level's build or a bake. The next one waits for it in turn,
     * since it needs the same key. */
    background_job leaving;
};

connection_flow *flow_create(const app_options *options, const client_settings *settings,
                             const shell_entry *menu)
{
    connection_flow *f = memory_zeroed(1, sizeof *f);
    f->options = options;
    f->settings = settings;
    f->menu = menu;
    f->hosting = hosting_create();
    f->state.last_evening = hosting_last_evening(f->hosting);
    return f;
}

static void destroy_session(void *ended)
{
    session_destroy(ended);
}

static void end_stay(connection_flow *f)
{
    flow_state *state = &f->state;
    session_pump_stop(f->pump);
    controller_destroy(state->controller);
    playback_close(state->playback);
    if (state->session)
        background_job_start(&f->leaving, destroy_session, state->session, false);
    f->pump = NULL;
    state->controller = NULL;
    state->playback = NULL;
    state->session = NULL;
}

void flow_destroy(connection_flow *f)
{
    if (!f)
        return;
    end_stay(f);
    background_job_wait(&f->leaving);
    hosting_destroy(f->hosting);
    sodium_memzero(&f->to, sizeof f->to);
    free(f);
}

const flow_state *flow_get_state(const connection_flow *f)
{
    return &f->state;
}

void flow_set_language(connection_flow *f, language spoken)
{
    f->spoken = spoken;
    if (f->state.controller)
        controller_set_language(f->state.controller, spoken);
}

void flow_leave(connection_flow *f)
{
    end_stay(f);
    hosting_close(f->hosting, false);
    f->state.phase = FLOW_IDLE;
    f->state.hosting = false;
}

void flow_fail(connection_flow *f, phrase failure, const error_info *error)
{
    f->state.failure = failure;
    f->state.error = *error;
    f->state.can_retry =
        !f->state.hosting && (failure == TEXT_FAILURE_UNREACHABLE || failure == TEXT_FAILURE_FULL ||
                              failure == TEXT_FAILURE_LOCKED || failure == TEXT_FAILURE_LOST ||
                              failure == TEXT_FAILURE_CLOSED);
    hosting_close(f->hosting, true);
    flow_leave(f);
    f->state.phase = FLOW_FAILED;
}

void flow_retry(connection_flow *f)
{
    flow_leave(f);
    f->state.phase = FLOW_CONNECTING;
}

void flow_join(connection_flow *f, const char *address, const char *name, const char *password)
{
    flow_retry(f);
    f->to = (destination){.secrets = secrets_for_room(address, f->options->address, password)};
    text_copy(f->to.address, sizeof f->to.address, address);
    text_copy(f->to.name, sizeof f->to.name, name);
}

void flow_host(connection_flow *f, evening_choice evening, const char *name, const char *password)
{
    room_launch launch = {.port = f->settings->host_port, .spoken = f->spoken};
    text_copy(launch.bind, sizeof launch.bind, f->settings->host_bind);
    text_copy(launch.password, sizeof launch.password, secrets_password_to_host(password));
    flow_retry(f);
    hosting_open(f->hosting, &launch, evening);
    f->to = (destination){0};
    text_copy(f->to.name, sizeof f->to.name, name);
    text_copy(f->to.secrets.admin_token, SECRET_BYTES, hosting_admin_token(f->hosting));
    f->state.hosting = true;
}

/* `address` is empty until the hosted room has said where it listens. */
static void rejoin_hosted_room(connection_flow *f, const char *address)
{
    end_stay(f);
    text_copy(f->to.address, sizeof f->to.address, address);
    f->state.phase = FLOW_CONNECTING;
}

void flow_set_open_port(connection_flow *f, bool open_port)
{
    if (!f->state.hosting)
        return;
    rejoin_hosted_room(f, "");
    hosting_set_open_port(f->hosting, open_port);
}

static void start_controller(connection_flow *f, invite_options asked)
{
    const app_options *options = f->options;
    byte_buffer memory = {0};
    window_memory_read(CONTROLLER_MEMORY, &memory);
    f->state.controller = controller_create(&(controller_config){
        .session = f->state.session,
        .playback = f->state.playback,
        .camera = &f->settings->camera,
        .style =
            (camera_style)(options->has_camera ? options->camera : f->settings->camera.start_style),
        .spoken = f->spoken,
        .abilities = SHELL_CAN_PRINT | SHELL_CAN_CHOOSE_FILE,
        .spectating = f->state.role == AS_SPECTATOR,
        .projector = asked.projector || options->projector,
        .hosting = f->state.hosting,
        .table = asked.table ? asked.table : options->table,
        .memory = (const char *)memory.data,
        .menu = f->menu,
    });
    bytes_free(&memory);
}

void flow_watch(connection_flow *f, playback *opened)
{
    flow_leave(f);
    f->state.playback = opened;
    f->state.role = AS_REPLAY;
    f->state.phase = FLOW_CONNECTING;
    start_controller(f, (invite_options){0});
}

static void share_hosted_links(connection_flow *f)
{
    const room_report *report = hosting_report(f->hosting);
    if (!f->state.hosting || !f->state.controller)
        return;
    controller_set_links(f->state.controller, report->link, report->invite, report->console_link);
    controller_set_network(f->state.controller, &report->network);
}

static void dial(connection_flow *f, uint64_t now_ns)
{
    /* The session reports an address that does not parse. */
    invite room;
    invite_options asked = {0};
    error_info ignored;
    invite_parse_options(f->to.address, &room, &asked, &ignored);
    bool spectating = f->options->spectate || f->options->projector || asked.projector;
    const room_secrets *secrets = &f->to.secrets;
    session_config config = {
        .address = f->to.address,
        .role = spectating ? ROLE_SPECTATOR : ROLE_PLAYER,
        .name = f->to.name,
        .password = secrets->password[0] ? secrets->password : NULL,
        .admin_token = secrets->admin_token[0] ? secrets->admin_token : NULL,
        .no_predict = f->options->no_predict,
    };
    f->state.role = spectating ? AS_SPECTATOR : AS_PLAYER;
    f->state.session = dial_room(&config, DIAL_ANY, now_ns);
    f->pump = session_pump_start(f->state.session);
    start_controller(f, asked);
    share_hosted_links(f);
}

static void follow_hosting(connection_flow *f)
{
    error_info error;
    hosting_news news = hosting_poll(f->hosting, &error);
    const char *address = hosting_report(f->hosting)->own_address;
    if (news == HOSTING_FAILED) {
        flow_fail(f, TEXT_FAILURE_HOSTING, &error);
    } else if (news == HOSTING_CLOSED) {
        flow_leave(f);
    } else if (news == HOSTING_LINKS && strcmp(address, f->to.address) == 0) {
        share_hosted_links(f);
    } else if (news == HOSTING_LINKS) {
        rejoin_hosted_room(f, address);
    }
}

bool flow_joined_room(const connection_flow *f, invite *room)
{
    error_info ignored;
    if (!f->state.session || f->state.hosting || !invite_parse(f->to.address, room, &ignored))
        return false;
    room->key = session_get_status(f->state.session)->room_key;
    room->has_key = true;
    return true;
}

static void arrive(connection_flow *f)
{
    controller *c = f->state.controller;
    char text[INVITE_TEXT_BYTES];
    invite room;
    f->state.phase = FLOW_IN_ROOM;
    if (flow_joined_room(f, &room)) {
        invite_format(text, &room);
        bool page = room.scheme != SCHEME_MOONROOM;
        controller_set_links(c, page ? text : NULL, page ? NULL : text, NULL);
    }
    /* A host's first need is the code for guests to scan. */
    if (f->state.hosting && !f->options->projector)
        controller_apply(c, (ui_action){DO_OPEN, PANEL_INVITE});
}

void flow_update(connection_flow *f, uint64_t now_ns)
{
    flow_state *state = &f->state;
    follow_hosting(f);
    background_job_collect(&f->leaving);
    if (state->phase == FLOW_CONNECTING && !state->controller && f->to.address[0] &&
        !f->leaving.started)
        dial(f, now_ns);
    if (state->phase == FLOW_CONNECTING && state->controller &&
        controller_scene(state->controller).picture)
        arrive(f);
    const session_status *status = state->session ? session_get_status(state->session) : NULL;
    if (!status || status->state != SESSION_FAILED)
        return;
    if (state->hosting && status->failure == FAILURE_CLOSED)
        flow_leave(f);
    else
        flow_fail(f, controller_failure_phrase(status->failure), &status->error);
}

void flow_lend_session(connection_flow *f)
{
    session_pump_lend(f->pump);
}

bool flow_take_session_back(connection_flow *f)
{
    return session_pump_take_back(f->pump);
}
