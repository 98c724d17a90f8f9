#include "client/controller/soundtrack.h"

#include "client/present/picture_query.h"

#define FULL_LOUDNESS_M 4.0f
#define DELAY_MAX_S 0.1f

static void play_impact(synth *out, const room_picture *picture, const room_event *event,
                        uint32_t first_tick, const camera_view *listener)
{
    if (!picture_has_bowl(picture, event->table))
        return;
    v3 toward = v3_sub(picture->layout->bowls[event->table].origin, listener->eye);
    float gain = FULL_LOUDNESS_M / max_f(v3_length(toward), FULL_LOUDNESS_M);
    float pan = 0.7f * v3_dot(v3_unit_or(toward, listener->forward), listener->right);
    /* One slow frame brings several ticks' impacts, which keep their rhythm. */
    float delay_s = (event->tick - first_tick) * TICK_S;
    synth_impact(out, event->impact, gain, pan, min_f(delay_s, DELAY_MAX_S));
}

static bool wins_a_prize(const throw_result *result)
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (result->prizes[tier] > 0)
            return true;
    return false;
}

static void play_table_event(synth *out, const room_event *event)
{
    bool result = event->kind == EVENT_RESULT;
    if (event->kind == EVENT_TAP)
        synth_cue(out, CUE_TAP);
    else if (event->kind == EVENT_CHEER)
        synth_cheer(out, event->cheer);
    else if (event->kind == EVENT_GAME_ENDED || (result && event->result.rank <= RANK_FOUR_REDS))
        synth_cue(out, CUE_CHAMPION);
    else if (result && wins_a_prize(&event->result))
        synth_cue(out, CUE_PRIZE);
}

void soundtrack_play(synth *out, const room_picture *picture, const room_event *events,
                     uint32_t count, const camera_view *listener)
{
    for (size_t i = 0; i < count; i++) {
        const room_event *event = &events[i];
        bool own = picture_is_own(picture, event->slot);
        if (event->kind == EVENT_TURN && own)
            synth_cue(out, CUE_TURN);
        else if (event->kind == EVENT_REFUSED && own)
            synth_cue(out, CUE_REFUSED);
        else if (event->kind == EVENT_CHAT && !own)
            synth_cue(out, CUE_CHAT);
        else if (event->kind == EVENT_FINAL_SOON && event->final_tick != 0)
            synth_cue(out, CUE_FINAL);
        else if (event->table != picture->viewed_table)
            continue;
        else if (event->kind == EVENT_IMPACT)
            play_impact(out, picture, event, events[0].tick, listener);
        else
            play_table_event(out, event);
    }
}
