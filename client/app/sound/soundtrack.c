#include "client/app/sound/soundtrack.h"

#define FULL_LOUDNESS_M 4.0f
#define AUDIBLE_SPEED_MAX 2.0 /* a recording any faster is only noise */
#define DELAY_MAX_S 0.1f

static void play_impact(speaker *out, const visit *v, const room_event *event,
                        const camera_view *listener)
{
    v3 toward = v3_sub(v->picture.setup->bowl.origin, listener->eye);
    float gain = FULL_LOUDNESS_M / max_f(v3_length(toward), FULL_LOUDNESS_M);
    float pan = 0.7f * v3_dot(v3_unit_or(toward, listener->forward), listener->right);
    /* One slow frame brings several ticks' impacts, which keep their rhythm. */
    float delay_s = (event->tick - v->news[0].tick) * TICK_S;
    speaker_impact(out, event->impact, gain, pan, min_f(delay_s, DELAY_MAX_S));
}

static bool wins_a_prize(const throw_result *result)
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (result->prizes[tier] > 0)
            return true;
    return false;
}

void soundtrack_play(speaker *out, const visit *v, const camera_view *listener)
{
    if (v->playback && playback_speed(v->playback) > AUDIBLE_SPEED_MAX)
        return;
    for (uint32_t i = 0; i < v->news_count; i++) {
        const room_event *event = &v->news[i];
        bool own = event->slot != SLOT_NONE && event->slot == v->picture.self;
        bool result = event->kind == EVENT_RESULT;
        if (event->kind == EVENT_IMPACT)
            play_impact(out, v, event, listener);
        else if (event->kind == EVENT_TAP)
            speaker_cue(out, CUE_TAP);
        else if (event->kind == EVENT_TURN && own)
            speaker_cue(out, CUE_TURN);
        else if (event->kind == EVENT_REFUSED && own)
            speaker_cue(out, CUE_REFUSED);
        else if (event->kind == EVENT_CHAT && !own)
            speaker_cue(out, CUE_CHAT);
        else if (event->kind == EVENT_GAME_ENDED ||
                 (result && event->result.rank <= RANK_FOUR_REDS))
            speaker_cue(out, CUE_CHAMPION);
        else if (result && wins_a_prize(&event->result))
            speaker_cue(out, CUE_PRIZE);
    }
}
