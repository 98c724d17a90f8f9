#include "client/present/hud/parts.h"

static hud_progress transfer(const screen *s, phrase what, uint64_t done, uint64_t total)
{
    return (hud_progress){true, fill(s, what, (double)done / 1e6, (double)total / 1e6),
                          total > 0 ? (float)done / (float)total : -1};
}

hud_progress hud_progress_of(const screen *s)
{
    const session_status *status = s->status;
    if (!status || status->state == SESSION_FAILED)
        return (hud_progress){0};
    if (status->state == SESSION_CONNECTING || status->state == SESSION_RECONNECTING)
        return (hud_progress){
            true, status->state == SESSION_CONNECTING ? SAY(CONNECTING) : SAY(RECONNECTING), -1};
    const upload_status *upload = &status->upload;
    if (upload->phase == UPLOAD_SENDING)
        return transfer(s, TEXT_UPLOADING, upload->bytes_done, upload->bytes_total);
    if (upload->phase == UPLOAD_BUILDING)
        return (hud_progress){true, SAY(BAKING), upload->percent ? upload->percent / 100.0f : -1};
    if (status->level.phase == LEVEL_DOWNLOADING)
        return transfer(s, TEXT_DOWNLOADING, status->level.bytes_done, status->level.bytes_total);
    if (status->level.phase == LEVEL_LOADING || !s->picture)
        return (hud_progress){true, SAY(LOADING), -1};
    if (s->saving)
        return transfer(s, TEXT_FETCHING, status->bytes_done, status->bytes_total);
    return (hud_progress){0};
}

static hud_timeline timeline_of(const screen *s)
{
    hud_timeline timeline = s->timeline;
    uint16_t followed = s->camera.followed;
    bool following = picture_is_present(s->picture, followed);
    timeline.clock =
        FILL(TIME_OF, phrase_clock(timeline.time_s).text, phrase_clock(timeline.duration_s).text);
    timeline.camera = following ? say(s, (int)(TEXT_CONTROL_FIRST_PERSON + s->camera.style))
                                : SAY(CONTROL_FREE_CAMERA);
    timeline.following =
        following ? FILL(FOLLOWING, s->picture->roster[followed].player.name) : SAY(NEXT_FOLLOWED);
    return timeline;
}

void hud_build(const screen *s, hud *out)
{
    const room_picture *picture = s->picture;
    *out = (hud){.room = room_name(s),
                 .table = "",
                 .admin = screen_has(s, NEEDS_ADMIN),
                 .projector = s->projector,
                 .progress = hud_progress_of(s),
                 .scoreboard = {false, "", "", "", ""}};
    if (!picture)
        return;
    out->room = FILL(IN_ROOM, picture_player_count(picture), out->room);
    if (s->timeline.shown)
        out->timeline = timeline_of(s);
    hud_add_prompts(s, out);
    if (s->replaying) {
        out->turn = (hud_turn){.shown = true, .headline = SAY(SLOW_MOTION), .footnote = ""};
        return;
    }
    if (picture->game->final)
        out->table = SAY(FINAL);
    else if (picture->layout->count > 1)
        out->table = table_name(s, picture->viewed_table);
    out->turn = hud_turn_of(s);
    out->result = hud_result_of(s);
    out->celebration = hud_celebration_of(s);
    hud_add_scoreboard(s, &out->scoreboard);
    hud_add_lines(s, out);

    if (s->at.kind != PANEL_NONE)
        return;
    if (hud_standings_are_due(s))
        hud_add_standings(s, &out->card);
    else if (s->projector)
        hud_add_projector_card(s, &out->card);
}
