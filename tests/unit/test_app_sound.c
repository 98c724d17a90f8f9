#include "tests/support/test.h"

#include "client/audio/synth.h"
#include "common/math/scalar.h"

enum { FRAMES = SYNTH_RATE_HZ / 4 };

typedef struct {
    float samples[FRAMES][2];
} clip;

static void render(synth *s, clip *out)
{
    synth_render(s, &out->samples[0][0], FRAMES);
}

static float peak(const clip *heard, int side)
{
    float most = 0;
    for (int i = 0; i < FRAMES; i++)
        most = max_f(most, abs_f(heard->samples[i][side]));
    return most;
}

/* How much of that pitch there is: one term of a Fourier transform. */
static double strength_at(const clip *heard, double hz)
{
    double in_phase = 0, across = 0;
    for (int i = 0; i < FRAMES; i++) {
        in_phase += heard->samples[i][0] * cos(2 * M_PI * hz * i / SYNTH_RATE_HZ);
        across += heard->samples[i][0] * sin(2 * M_PI * hz * i / SYNTH_RATE_HZ);
    }
    return hypot(in_phase, across);
}

static void hear(clip *out, dice_impact impact, float pan, float volume)
{
    synth s;
    synth_init(&s);
    s.volume = volume;
    synth_impact(&s, impact, 1, pan, 0);
    render(&s, out);
}

TEST(the_bowl_rings_and_a_die_only_clicks)
{
    clip bowl, die;
    hear(&bowl, (dice_impact){.strength = 200}, 0, 1);
    hear(&die, (dice_impact){.against_die = true, .strength = 200}, 0, 1);
    assert_true(peak(&die, 0) > 0.05f);
    assert_true(strength_at(&bowl, 1480) > 20 * strength_at(&bowl, 1000));
    assert_true(strength_at(&bowl, 1480) > 20 * strength_at(&die, 1480));
}

TEST(loudness_follows_strength_side_and_volume)
{
    clip hard, other;
    hear(&hard, (dice_impact){.strength = 255}, 0, 1);
    hear(&other, (dice_impact){.strength = 25}, 0, 1);
    assert_true(peak(&other, 0) > 0 && peak(&other, 0) < peak(&hard, 0) / 3);
    hear(&other, (dice_impact){.strength = 255}, 0.8f, 1);
    assert_true(peak(&other, 1) > 2 * peak(&other, 0));
    hear(&other, (dice_impact){.strength = 255}, 0, 0.5f);
    check_near(peak(&other, 0), peak(&hard, 0) / 4, 1e-6);
    hear(&other, (dice_impact){.strength = 255}, 0, 0);
    check_near(peak(&other, 0), 0, 0);
}

TEST(a_din_never_clips_and_dies_away)
{
    synth s;
    clip heard;
    synth_init(&s);
    for (int i = 0; i < 1000; i++)
        synth_impact(&s, (dice_impact){i % DICE_COUNT, i % 3 == 0, 255}, 1, 0, 0);
    render(&s, &heard);
    assert_true(peak(&heard, 0) > 0.5f && peak(&heard, 0) < 1);
    for (int i = 0; i < 12; i++)
        render(&s, &heard);
    check_near(peak(&heard, 0), 0, 0);
}

TEST(every_cue_is_heard)
{
    for (sound_cue cue = CUE_TURN; cue < CUE_COUNT; cue++) {
        synth s;
        clip heard;
        synth_init(&s);
        synth_cue(&s, cue);
        render(&s, &heard);
        check(peak(&heard, 0) > 0.02f, "cue %d", cue);
    }
}

TEST(every_cheer_is_heard_below_a_turn_and_ends)
{
    synth s;
    clip heard;
    synth_init(&s);
    synth_cue(&s, CUE_TURN);
    render(&s, &heard);
    float turn = peak(&heard, 0);
    for (cheer_kind cheer = 0; cheer < CHEER_COUNT; cheer++) {
        synth_init(&s);
        assert_true(synth_is_silent(&s));
        synth_cheer(&s, cheer);
        float loudest = 0;
        for (int clips = 0; !synth_is_silent(&s); clips++) {
            check(clips < 20, "cheer %d goes on", cheer);
            render(&s, &heard);
            loudest = max_f(loudest, peak(&heard, 0));
        }
        check(loudest > 0.02f && loudest < turn, "cheer %d: %g of %g", cheer, loudest, turn);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bowl_rings_and_a_die_only_clicks),
        cmocka_unit_test(loudness_follows_strength_side_and_volume),
        cmocka_unit_test(a_din_never_clips_and_dies_away),
        cmocka_unit_test(every_cue_is_heard),
        cmocka_unit_test(every_cheer_is_heard_below_a_turn_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
