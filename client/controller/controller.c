#include "client/controller/controller.h"

#include "client/controller/actions/actions.h"
#include "client/controller/link_book.h"
#include "client/controller/room_source.h"
#include "client/controller/soundtrack.h"
#include "client/controller/table_choice.h"
#include "client/controller/throw_replay.h"
#include "client/controller/throw_swing.h"
#include "client/controller/viewpoint.h"
#include "client/present/picture_query.h"
#include "client/present/wording.h"
#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

#define AUDIBLE_SPEED_MAX 2.0 /* a recording any faster is only noise */

struct controller {
    controller_config config; /* less its strings */
    double time_s;

    room_source *source;
    room_requests *requests; /* NULL for a recording */
    outbox *outbox;
    link_book *links;
    navigation navigation;
    drafts drafts;
    prize_ticks ticks;
    viewpoint viewpoint;
    table_choice tables;
    throw_replay *replay;
    throw_swing swing;

    uint8_t linked_table;
    int32_t dismissed_game;
    bool has_walked;

    arena scratch, hud_memory, tags_memory, panel_memory;
    hud hud;
    hud_tags tags;
    panel panel;
};

static bool is_player(const controller_config *config)
{
    return config->session && !config->spectating;
}

controller *controller_create(const controller_config *config)
{
    assert(!config->session != !config->playback);
    controller *c = memory_zeroed(1, sizeof *c);
    c->config = *config;
    c->source = room_source_create(config->session, config->playback);
    c->outbox = outbox_create();
    if (config->session)
        c->requests = room_requests_create(config->session, c->outbox, &c->drafts);
    c->replay = throw_replay_create(c->outbox);
    c->links = link_book_create();
    link_book_set(c->links, config->link, config->invite, config->console_link);
    if (config->memory)
        prize_ticks_read(&c->ticks, config->memory);
    c->viewpoint = viewpoint_start(config->camera, config->style, is_player(config));
    c->tables = table_choice_start();
    bool linked = config->table >= 1 && config->table <= TABLES_MAX;
    c->linked_table = linked ? (uint8_t)(config->table - 1) : TABLE_NONE;
    if (!is_player(config))
        table_choice_watch(&c->tables, c->linked_table);
    return c;
}

void controller_destroy(controller *c)
{
    if (!c)
        return;
    room_source_destroy(c->source);
    room_requests_destroy(c->requests);
    outbox_destroy(c->outbox);
    link_book_destroy(c->links);
    prize_ticks_free(&c->ticks);
    throw_replay_destroy(c->replay);
    arena_free(&c->scratch);
    arena_free(&c->hud_memory);
    arena_free(&c->tags_memory);
    arena_free(&c->panel_memory);
    free(c);
}

void controller_set_language(controller *c, language spoken)
{
    c->config.spoken = spoken;
}

void controller_set_links(controller *c, const char *link, const char *invite_text,
                          const char *console_link)
{
    link_book_set(c->links, link, invite_text, console_link);
}

void controller_set_network(controller *c, const host_network *network)
{
    link_book_set_network(c->links, network);
}

static const room_picture *shown_picture(const controller *c)
{
    const room_picture *replayed = throw_replay_picture(c->replay);
    return replayed ? replayed : room_source_picture(c->source);
}

/* Empties `memory`, and gives it to the screen. */
static screen screen_of(controller *c, arena *memory)
{
    arena_free(memory);
    session *live = c->config.session;
    const room_history *history = room_source_history(c->source);
    screen s = {
        .memory = memory,
        .spoken = c->config.spoken,
        .abilities = c->config.abilities,
        .menu = c->config.menu,
        .hosting = c->config.hosting,
        .projector = c->config.projector,
        .picture = room_source_picture(c->source),
        .history = history,
        .camera = viewpoint_describe(&c->viewpoint),
        .linked_table = c->linked_table,
        .has_walked = c->has_walked,
        .replaying = throw_replay_picture(c->replay) != NULL,
        .status = live ? session_get_status(live) : NULL,
        .info = live ? session_info(live) : NULL,
        .health = live ? session_health(live) : NULL,
        .timeline = room_source_timeline(c->source),
        .at = navigation_top(&c->navigation),
        .drafts = &c->drafts,
        .throws = history->throws,
        .throw_count = history->throw_count,
        .reroll = throw_replay_outcome(c->replay),
        .ticks = &c->ticks,
        .person = c->navigation.person,
        .question = c->navigation.question,
        .other = c->navigation.other,
    };
    s.camera.watching = c->tables.watched != TABLE_NONE;
    s.standings_dismissed =
        s.picture && c->dismissed_game == game_id(s.picture->viewed_table, s.picture->game->number);
    s.links = link_book_choose(c->links, s.info, &c->drafts);
    if (live)
        room_requests_describe(c->requests, &s);
    return s;
}

static const throw_check *find_check(session *live, const results_throw *throw)
{
    const throw_check *check = NULL;
    for (uint32_t i = 0; live && throw &&(check = session_throw_check(live, i)); i++)
        if (check->table == throw->result.table && check->serial == throw->result.origin.serial)
            break;
    return check;
}

/* The same, with what the open panel needs. */
static screen panel_screen_of(controller *c, arena *memory)
{
    screen s = screen_of(c, memory);
    session *live = c->config.session;
    bool wants_throws = panel_needs(s.at.kind, NEEDS_THROWS);
    if (panel_needs(s.at.kind, NEEDS_RESULTS) || (wants_throws && !live))
        s.results = room_source_results(c->source);
    if (wants_throws && s.results) {
        s.throws = results_throws(s.results, &s.throw_count);
        s.all_throws = true;
    }
    if (wants_throws)
        s.check = find_check(live, screen_find_throw(&s, s.at.pick));
    const results_game *game = s.at.kind == PANEL_GAME ? screen_find_game(&s, s.at.pick) : NULL;
    if (game && game->phase == GAME_OVER)
        s.code = room_source_code(c->source, game->table, game->number);
    for (int step = 0; live && step <= FIT_UNDO; step++)
        s.can_refit[step] = session_can_refit(live, (fit_step)step);
    return s;
}

static action_context context_of(controller *c, const screen *s)
{
    return (action_context){s,          c->config.session, c->requests, &c->navigation,
                            &c->drafts, c->outbox,         &c->ticks};
}

/* What changes only what this client looks at. */
static bool apply_to_view(controller *c, const screen *s, ui_action action)
{
    switch (action.kind) {
    case DO_WATCH:
        table_choice_watch(&c->tables, picture_has_bowl(s->picture, (uint32_t)action.index)
                                           ? (uint8_t)action.index
                                           : TABLE_NONE);
        navigation_close(&c->navigation);
        return true;
    case DO_PROJECTOR:
        c->config.projector = !c->config.projector;
        table_choice_watch(&c->tables, TABLE_NONE);
        navigation_close(&c->navigation);
        return true;
    case DO_RESIMULATE:
    case DO_REPLAY_THROW:
    case DO_SAVE_CLIP:
        if (throw_replay_apply(c->replay, s, action))
            navigation_close(&c->navigation);
        return true;
    default:
        break;
    }
    if (!viewpoint_apply(&c->viewpoint, s->picture, action))
        return false;
    viewpoint_look_round(&c->viewpoint);
    if (!s->projector)
        table_choice_watch(&c->tables, TABLE_NONE);
    if (action.kind == DO_FOLLOW)
        navigation_close(&c->navigation);
    return true;
}

static void go_back_in_room(controller *c, const screen *s)
{
    if (s->replaying)
        throw_replay_stop(c->replay, s);
    else if (hud_standings_are_due(s))
        c->dismissed_game = game_id(s->picture->viewed_table, s->picture->game->number);
}

/* Each part takes the actions that are its own. */
static bool hand_round(controller *c, const action_context *context, ui_action action)
{
    const screen *s = context->screen;
    return navigation_apply(&c->navigation, s, action) || apply_player_action(context, action) ||
           apply_console_action(context, action) || apply_level_action(context, action) ||
           apply_shell_action(context, action) || (s->picture && apply_to_view(c, s, action));
}

void controller_apply(controller *c, ui_action action)
{
    bool confirmed = action.kind == DO_CONFIRM;
    if (confirmed)
        action = navigation_answer(&c->navigation);
    screen s = panel_screen_of(c, &c->scratch);
    action_context context = context_of(c, &s);
    context.confirmed = confirmed;
    if (screen_has(&s, NEEDS_AVATAR))
        action = throw_swing_apply(&c->swing, action, c->time_s);
    if (action.kind == DO_SEEK_THROW && c->config.playback)
        viewpoint_show_every_throw(&c->viewpoint);

    if (action.kind == DO_EDIT)
        drafts_edit(&c->drafts, action);
    else if (action.kind == DO_BACK && s.at.kind == PANEL_NONE)
        go_back_in_room(c, &s);
    else if (room_source_apply(c->source, action))
        throw_replay_stop(c->replay, &s);
    else
        hand_round(c, &context, action);

    if (controller_open_panel(c) != s.at.kind)
        drafts_clear(&c->drafts, DRAFT_FIND);
}

void controller_upload(controller *c, const char *name, byte_buffer *file)
{
    screen s = screen_of(c, &c->scratch);
    action_context context = context_of(c, &s);
    if (begin_upload(&context))
        room_requests_expect(c->requests, session_upload_model(context.session, name, file, NULL),
                             FOR_UPLOAD);
    bytes_free(file);
}

void controller_upload_path(controller *c, const char *path)
{
    screen s = screen_of(c, &c->scratch);
    action_context context = context_of(c, &s);
    if (begin_upload(&context))
        room_requests_expect(c->requests, session_upload_path(context.session, path, NULL),
                             FOR_UPLOAD);
}

void controller_steer(controller *c, steering held, float elapsed_s)
{
    if (!c->viewpoint.started)
        return;
    if (is_player(&c->config) && !c->config.projector && (held.right != 0 || held.forward != 0)) {
        c->has_walked = true;
        table_choice_watch(&c->tables, TABLE_NONE);
    }
    character_input input = viewpoint_steer(&c->viewpoint, held, elapsed_s);
    if (is_player(&c->config))
        session_set_input(c->config.session, input);
}

void controller_look(controller *c, float dx, float dy)
{
    viewpoint_look(&c->viewpoint, dx, dy);
}

void controller_zoom(controller *c, float notches)
{
    viewpoint_zoom(&c->viewpoint, notches);
}

/* A panel hides whose turn it is. */
static void tell_events(controller *c, const screen *s)
{
    uint32_t count;
    const room_event *events = room_source_events(c->source, &count);
    for (size_t i = 0; i < count; i++) {
        const room_event *event = &events[i];
        if (event->kind == EVENT_REFUSED && picture_is_own(s->picture, event->slot))
            outbox_toast(c->outbox, say(s, refusal_phrase(event->refusal)), TONE_PLAIN);
        else if (event->kind == EVENT_TURN && s->at.kind != PANEL_NONE &&
                 picture_is_own(s->picture, event->slot))
            outbox_toast(c->outbox, FILL(THEIR_TURN, event->name), TONE_STRONG);
    }
}

static void update_view(controller *c, const screen *s, double elapsed_s, float aspect)
{
    const room_picture *picture = s->picture;
    room_source_watch(
        c->source, s->projector ? table_choice_direct(&c->tables, picture, s->history)
                                : table_choice_update(&c->tables, picture, c->viewpoint.followed));
    if (picture->own_table != TABLE_NONE)
        c->linked_table = TABLE_NONE;

    if (s->at.kind == PANEL_LOOK || s->at.kind == PANEL_LEVEL)
        viewpoint_look_round(&c->viewpoint);
    /* The camera stays out at the last table until the room has sent the next one's game. */
    bool at_table = c->tables.watched == picture->viewed_table ||
                    (c->tables.watched != TABLE_NONE && s->camera.followed == SLOT_NONE);
    shot_kind shot = throw_replay_picture(c->replay) ? SHOT_BOWL
                     : s->projector                  ? SHOT_PROJECTOR
                     : at_table                      ? SHOT_TABLE
                                                     : SHOT_USUAL;
    viewpoint_update(&c->viewpoint, shown_picture(c), s->history, shot, aspect, (float)elapsed_s);
    if (c->config.session && c->config.spectating)
        session_set_viewpoint(c->config.session, c->viewpoint.camera.view.eye);
}

static void update_panels(controller *c, const screen *s)
{
    if (!s->picture)
        return;
    while (controller_open_panel(c) != PANEL_NONE && !panel_can_open(s, controller_open_panel(c)))
        navigation_back(&c->navigation);
    /* The organiser has to answer, wherever they have gone meanwhile. */
    if (s->status && s->status->upload.phase == UPLOAD_ASKING && s->at.kind == PANEL_NONE &&
        panel_can_open(s, PANEL_LEVEL))
        navigation_open(&c->navigation, PANEL_LEVEL, 0);
    if (s->status && s->status->state == SESSION_LIVE &&
        prize_ticks_are_stale(&c->ticks, &s->status->room_key, s->picture)) {
        prize_ticks_free(&c->ticks);
        outbox_ask(c->outbox, SHELL_REMEMBER, 0, "");
    }
}

void controller_update(controller *c, uint64_t now_ns, double elapsed_s, float aspect)
{
    c->time_s += elapsed_s;
    room_source_update(c->source, now_ns, elapsed_s);
    outbox_update(c->outbox, elapsed_s);
    screen s = screen_of(c, &c->scratch);
    throw_replay_update(c->replay, &s, elapsed_s);
    if (s.picture) {
        tell_events(c, &s);
        update_view(c, &s, elapsed_s, aspect);
    }
    update_panels(c, &s);
    if (c->requests)
        room_requests_update(c->requests, &s, c->time_s);
}

void controller_play_sounds(const controller *c, synth *out)
{
    const room_picture *picture = room_source_picture(c->source);
    if (!picture || room_source_timeline(c->source).speed > AUDIBLE_SPEED_MAX)
        return;
    uint32_t count;
    const room_event *events = room_source_events(c->source, &count);
    soundtrack_play(out, picture, events, count, &c->viewpoint.camera.view);
}

bool controller_next_request(controller *c, shell_request *request)
{
    return outbox_next_request(c->outbox, request);
}

room_scene controller_scene(const controller *c)
{
    return (room_scene){c->viewpoint.started ? shown_picture(c) : NULL, c->viewpoint.camera.view,
                        c->viewpoint.followed, c->time_s};
}

const hud *controller_hud(controller *c)
{
    screen s = screen_of(c, &c->hud_memory);
    if (hud_standings_are_due(&s))
        s.code = room_source_code(c->source, s.picture->viewed_table, s.picture->game->number);
    hud_build(&s, &c->hud);
    outbox_show_toasts(c->outbox, &c->hud);
    c->hud.winding = c->swing.held;
    c->hud.strength = throw_swing_strength(&c->swing, c->time_s);
    return &c->hud;
}

const hud_tags *controller_tags(controller *c)
{
    screen s = screen_of(c, &c->tags_memory);
    hud_tags_build(&s, &c->tags);
    return &c->tags;
}

const panel *controller_panel(controller *c)
{
    screen s = panel_screen_of(c, &c->panel_memory);
    if (!panel_can_open(&s, s.at.kind))
        return NULL;
    panel_build(&s, &c->panel);
    return &c->panel;
}

panel_kind controller_open_panel(const controller *c)
{
    return navigation_top(&c->navigation).kind;
}

void controller_toast(controller *c, const char *text)
{
    outbox_toast(c->outbox, text, TONE_PLAIN);
}

sentence controller_describe_mark(controller *c, const playback_mark *mark)
{
    screen shown = screen_of(c, &c->scratch), *s = &shown;
    throw_result result = {.outcome = mark->outcome, .rank = mark->rank};
    const char *table = s->picture->layout->count > 1 ? table_name(s, mark->table) : "";
    const char *what = beside(s, mark->name, throw_name(s, &result, s->picture->game->rules.ranks));
    return phrase_fill(s->spoken, TEXT_BESIDE, phrase_clock(mark->time_s).text,
                       beside(s, table, what));
}

phrase controller_failure_phrase(session_failure failure)
{
    _Static_assert(TEXT_FAILURE_LOCAL - TEXT_FAILURE_BAD_ADDRESS ==
                       FAILURE_COUNT - 1 - FAILURE_BAD_ADDRESS,
                   "each failure has a phrase");
    assert(failure > FAILURE_NONE && failure < FAILURE_COUNT);
    return (phrase)(TEXT_FAILURE_BAD_ADDRESS + failure - FAILURE_BAD_ADDRESS);
}
