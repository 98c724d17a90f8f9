#include "server/recording/verifier/view_capture.h"

static void capture_roster(mrec_view *view, const world *w)
{
    const roster_entry *roster = world_roster(w);
    view->slot_count = world_slot_count(w);
    for (uint32_t slot = 0; slot < view->slot_count; slot++)
        view->roster[slot] = roster[slot].in_use ? roster[slot] : (roster_entry){0};
}

static void capture_game(view_capture *capture, const world *w, uint32_t table)
{
    const game_state *game = world_game(w, table);
    capture->game_revisions[table] = game->revision;
    mrec_view_set_game(&capture->view, table, game);
}

static void capture_parts(view_capture *capture, const world *w, uint32_t parts)
{
    mrec_view *view = &capture->view;
    if (parts & MREC_VIEW_SETUP) {
        world_setup(w, &view->setup);
        view->setup.die_model = capture->die_model;
    }
    if (parts & MREC_VIEW_LAYOUT)
        view->layout = *world_layout(w);
    if (parts & MREC_VIEW_EVENING)
        view->evening = world_settings(w)->evening;
    if (parts & MREC_VIEW_ROSTER)
        capture_roster(view, w);
    if (parts & MREC_VIEW_POSES)
        world_snapshot(w, &capture->snapshot);
    if (parts & MREC_VIEW_PLAYERS)
        mrec_view_set_players(view, &capture->snapshot);
    for (uint32_t table = 0; parts & MREC_VIEW_DICE && table < view->layout.count; table++)
        mrec_view_set_dice(view, table, &capture->snapshot.table_dice[table]);
}

void capture_all(view_capture *capture, const world *w)
{
    capture_parts(capture, w, MREC_VIEW_ALL);
    for (uint32_t table = 0; table < capture->view.layout.count; table++)
        capture_game(capture, w, table);
}

uint32_t capture_tick(view_capture *capture, const world *w, const frame *input)
{
    uint32_t parts = 0, tables = world_layout(w)->count;
    for (uint32_t table = 0; table < tables; table++) {
        const game_state *game = world_game(w, table);
        if (game->rolling)
            parts |= MREC_VIEW_DICE;
        if (table < capture->view.layout.count && game->revision == capture->game_revisions[table])
            continue;
        capture_game(capture, w, table);
        /* The final seats its players with no command. */
        parts |= MREC_VIEW_GAMES | MREC_VIEW_ROSTER | MREC_VIEW_DICE;
    }
    if (input->command_count > 0)
        parts |= MREC_VIEW_ALL & ~MREC_VIEW_GAMES;
    if (world_tick(w) % MREC_POSE_EVERY_TICKS == 0)
        parts |= MREC_VIEW_POSES;
    capture_parts(capture, w, parts);
    return parts;
}

bool capture_keeps_event(const room_event *event)
{
    return event->kind != EVENT_REFUSED && event->kind != EVENT_THROW_WANTED;
}
