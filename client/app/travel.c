#include "client/app/travel.h"

#include "client/dial/dial.h"
#include "common/base/text.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"

_Static_assert(TEXT_FAILURE_LOCAL - TEXT_FAILURE_BAD_ADDRESS == FAILURE_COUNT - 2,
               "each failure has a phrase, in order");
_Static_assert(TEXT_REFUSAL_MUTED - TEXT_REFUSAL_NO_BOWL == REFUSAL_COUNT - 2,
               "each refusal has a phrase, in order");

void travel_leave(app_state *app)
{
    if (app->baking) {
        byte_buffer unwanted;
        error_info ignored;
        baking_finish(app->baking, &unwanted, &ignored);
        bytes_free(&unwanted);
    }
    visit_end(&app->visit);
    hosting_stop(app->hosting);
    app->baking = NULL;
    app->hosting = NULL;
    app->arrived = app->uploading = false;
}

/* Whoever typed a command looks for the answer in the terminal, but a password can be asked for. */
static bool failure_is_final(const app_state *app, phrase what)
{
    if (app->options.screenshot || app->window.offscreen)
        return true;
    return !app->settled && !app->options.stay && what != TEXT_FAILURE_PASSWORD_NEEDED;
}

static void fail(app_state *app, phrase what, const error_info *error)
{
    app->pages.failure = what;
    app->pages.failure_detail = *error;
    int status = error_report(error);
    if (failure_is_final(app, what)) {
        app->quitting = true;
        app->exit_status = status;
    }
    travel_leave(app);
    app_show(app, PAGE_FAILURE);
}

static void start_viewpoint(app_state *app)
{
    const camera_settings *settings = &app->settings.camera;
    app->viewpoint = viewpoint_start(settings, app->options.has_camera ? app->options.camera
                                                                       : settings->start_style);
    app->pages.standings_dismissed = 0;
}

/* Secrets that came with an address are that room's. Another would learn them, and refuse them. */
static const char *given_secret(const app_state *app, const char *variable)
{
    invite room;
    error_info ignored;
    bool elsewhere = app->options.address && invite_parse(app->options.address, &room, &ignored) &&
                     !invite_names_place(app->pages.address.text, &room);
    return elsewhere ? NULL : getenv(variable);
}

static const char *password_or(const app_state *app, const char *given)
{
    const char *typed = app->pages.password.text;
    return typed[0] || !given ? typed : given;
}

static void connect_to(app_state *app, const char *address, const char *password,
                       const char *admin_token)
{
    session_config config = {
        .address = address,
        .role = app->options.spectate ? ROLE_SPECTATOR : ROLE_PLAYER,
        .name = app->pages.name.text,
        .password = password[0] ? password : NULL,
        .admin_token = admin_token,
        .no_predict = app->options.no_predict,
    };
    text_copy(app->address, sizeof app->address, address);
    app->visit.session = dial_room(&config, DIAL_ANY, app->now_ns);
    app->visit.spectating = app->options.spectate;
    start_viewpoint(app);
}

void travel_join(app_state *app)
{
    connect_to(app, app->pages.address.text,
               password_or(app, given_secret(app, "MOONROOM_PASSWORD")),
               given_secret(app, "MOONROOM_ADMIN_TOKEN"));
    app_show(app, PAGE_CONNECTING);
}

void travel_host(app_state *app)
{
    error_info error;
    app->hosting = hosting_start(app->settings.host_bind, app->settings.host_port,
                                 password_or(app, getenv("MOONROOM_PASSWORD")), &error);
    if (app->hosting)
        app_show(app, PAGE_CONNECTING);
    else
        fail(app, TEXT_FAILURE_HOSTING, &error);
}

static void begin_watching(app_state *app)
{
    start_viewpoint(app);
    app_show(app, PAGE_NONE);
    const char *problem = playback_problem(app->visit.playback);
    if (problem) {
        log_warning("%s", problem);
        app_toast(app, FILL(RECORDING_PARTIAL, problem));
    }
}

void travel_watch(app_state *app, const char *path)
{
    error_info error;
    playback *opened = playback_open(file_source_open(path, &error), &error);
    if (opened) {
        travel_leave(app);
        app->visit.playback = opened;
        begin_watching(app);
    } else if (app->arrived) {
        app_toast(app, FILL(RECORDING_REFUSED, error.message));
    } else {
        fail(app, TEXT_FAILURE_RECORDING, &error);
    }
}

bool travel_check_destination(app_state *app, error_info *error)
{
    const app_options *options = &app->options;
    invite parsed;
    if (options->stay)
        return true;
    if (options->recording)
        app->visit.playback = playback_open(file_source_open(options->recording, error), error);
    return options->recording ? app->visit.playback != NULL
                              : !options->address || invite_parse(options->address, &parsed, error);
}

void travel_begin(app_state *app)
{
    const app_options *options = &app->options;
    page_state *pages = &app->pages;
    pages->name.limit = NAME_BYTES;
    pages->address.limit = INVITE_TEXT_BYTES;
    pages->password.limit = SECRET_BYTES;
    pages->password.secret = true;
    pages->chat.limit = CHAT_BYTES;
    text_field_set(&pages->name, options->name ? options->name : app->settings.name);
    text_field_set(&pages->address, options->address ? options->address : "");

    if (app->visit.playback)
        begin_watching(app);
    else if (options->recording)
        travel_watch(app, options->recording);
    else if (options->address)
        travel_join(app);
    else
        app_show(app, PAGE_JOIN);
    if (app->visit.playback) {
        visit_seek(&app->visit, options->seek_s);
        if (options->paused)
            playback_set_paused(app->visit.playback, true);
    }
}

void travel_drop_file(app_state *app, const char *path)
{
    session *live = app->arrived ? app->visit.session : NULL;
    bool recording = text_ends_with_nocase(path, ".mrec");
    if (recording && app->hosting)
        app_toast(app, SAY(DROP_WHILE_HOSTING));
    else if (recording)
        travel_watch(app, path);
    else if (!live || !session_get_status(live)->admin)
        app_toast(app, SAY(DROP_NEEDS_ADMIN));
    else if (app->baking || app->uploading)
        app_toast(app, SAY(DROP_BUSY));
    else
        app->baking = baking_start(path);
}

static void update_hosting(app_state *app)
{
    error_info error;
    hosting_state state = hosting_poll(app->hosting, &error);
    if (state == HOSTING_ENDED)
        fail(app, TEXT_FAILURE_HOSTING, &error);
    else if (state == HOSTING_READY && !app->visit.session)
        connect_to(app, hosting_invite(app->hosting), "", hosting_admin_token(app->hosting));
}

static void update_baking(app_state *app)
{
    byte_buffer baked;
    error_info error;
    app->uploading = baking_finish(app->baking, &baked, &error);
    app->baking = NULL;
    if (app->uploading) {
        app->upload_request = session_upload(app->visit.session, &baked);
    } else {
        log_warning("%s", error.message);
        app_toast(app, FILL(UPLOAD_FAILED, error.message));
    }
    bytes_free(&baked);
}

static void report_answers(app_state *app)
{
    request_answer answer;
    while (session_next_answer(app->visit.session, &answer)) {
        bool upload = app->uploading && answer.request == app->upload_request;
        app->uploading = app->uploading && !upload;
        if (answer.ok)
            app_toast(app, upload ? SAY(UPLOAD_DONE) : SAY(REQUEST_DONE));
        else
            app_toast(app, upload ? FILL(UPLOAD_FAILED, answer.text)
                                  : FILL(REQUEST_FAILED, answer.text));
    }
    for (uint32_t i = 0; i < app->visit.news_count; i++) {
        const room_event *event = &app->visit.news[i];
        if (event->kind == EVENT_REFUSED && event->refusal != REFUSAL_NONE)
            app_toast(app, phrase_text(app->spoken, TEXT_REFUSAL_NO_BOWL + event->refusal - 1));
    }
}

static void arrive(app_state *app)
{
    app->arrived = true;
    discovery_search_destroy(app->pages.seeker);
    app->pages.seeker = NULL;
    if (!app->visit.session)
        return;
    invite room;
    error_info ignored;
    if (!app->hosting && invite_parse(app->address, &room, &ignored)) {
        invite_format(app->address, &room);
        client_settings_remember_room(&app->settings, &room,
                                      session_get_status(app->visit.session)->room_name);
        app_settings_changed(app);
    }
    /* A host's first need is the invite. */
    app_show(app, app->hosting ? PAGE_MENU : PAGE_NONE);
}

void travel_update(app_state *app)
{
    if (app->hosting)
        update_hosting(app);
    if (app->baking && baking_is_done(app->baking))
        update_baking(app);
    if (app->visit.has_picture && !app->arrived)
        arrive(app);
    if (!app->visit.session)
        return;
    report_answers(app);
    const session_status *status = session_get_status(app->visit.session);
    if (status->state == SESSION_FAILED)
        fail(app, TEXT_FAILURE_BAD_ADDRESS + status->failure - FAILURE_BAD_ADDRESS, &status->error);
}
