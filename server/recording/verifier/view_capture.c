#include "server/recording/verifier/view_capture.h"

static void capture_roster(mrec_view *view, const world *w)
{
    view->slot_count = world_slot_count(w);
    for (uint32_t slot = 0; slot < view->slot_count; slot++) {
        world_player player;
        bool in_use = world_get_player(w, slot, &player);
        view->roster[slot] = in_use ? (roster_entry){true, player.identity} : (roster_entry){0};
    }
}

static void capture_parts(view_capture *capture, const world *w, uint32_t parts)
{
    mrec_view *view = &capture->view;
    if (parts & MREC_VIEW_SETUP) {
        world_setup(w, &view->setup);
        view->setup.die_model = capture->die_model;
    }
    if (parts & MREC_VIEW_ROSTER)
        capture_roster(view, w);
    if (parts & MREC_VIEW_GAME) {
        capture->game_revision = world_game(w)->revision;
        mrec_view_set_game(view, world_game(w));
    }
    if (parts & (MREC_VIEW_PLAYERS | MREC_VIEW_DICE))
        world_snapshot(w, &capture->snapshot);
    if (parts & MREC_VIEW_PLAYERS)
        mrec_view_set_players(view, &capture->snapshot);
    if (parts & MREC_VIEW_DICE)
        mrec_view_set_dice(view, &capture->snapshot.dice);
}

void capture_all(view_capture *capture, const world *w)
{
    capture_parts(capture, w, MREC_VIEW_ALL);
}

uint32_t capture_tick(view_capture *capture, const world *w, const frame *input)
{
    uint32_t parts = 0;
    if (input->command_count > 0)
        parts |= MREC_VIEW_SETUP | MREC_VIEW_ROSTER | MREC_VIEW_PLAYERS;
    if (world_tick(w) % MREC_POSE_EVERY_TICKS == 0)
        parts |= MREC_VIEW_PLAYERS;
    if (world_game(w)->revision != capture->game_revision)
        parts |= MREC_VIEW_GAME;
    if (parts || world_game(w)->rolling)
        parts |= MREC_VIEW_DICE;
    capture_parts(capture, w, parts);
    return parts;
}

bool capture_keeps_event(const room_event *event)
{
    return event->kind != EVENT_REFUSED && event->kind != EVENT_THROW_WANTED;
}
