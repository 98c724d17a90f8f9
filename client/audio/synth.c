#include "client/audio/synth.h"

#include "common/base/memory.h"
#include "common/math/scalar.h"

enum { NOTES_MAX = 7 };
#define SILENT 1e-9f /* squared amplitude */

typedef struct {
    float hz, amplitude, decay_s;
} mode;

/* A struck bowl rings at about n(n^2 - 1) / sqrt(n^2 + 1) for n = 2, 3, 4, as a thin ring does.
 * The second entry is the first mode's twin: no real bowl is round, and the pair beats. */
static const mode porcelain[] = {
    {1480, 0.20f, 0.16f}, {1491, 0.10f, 0.20f}, {4186, 0.17f, 0.09f}, {8026, 0.08f, 0.04f}};
static const mode click[] = {{2900, 0.25f, 0.004f}, {5300, 0.2f, 0.003f}};
static const mode knock[] = {{190, 0.35f, 0.04f}, {430, 0.2f, 0.02f}};
static const mode chime[] = {{1, 0.2f, 0.42f}, {2.76f, 0.05f, 0.18f}, {5.4f, 0.015f, 0.07f}};
/* A gong's modes are not in tune with each other, and the low ones last longest. */
static const mode gong[] = {{1, 0.3f, 0.7f},
                            {1.52f, 0.2f, 0.55f},
                            {2.31f, 0.14f, 0.4f},
                            {3.43f, 0.08f, 0.25f},
                            {4.9f, 0.05f, 0.15f}};
static const mode clap[] = {{1100, 0.2f, 0.005f}, {1900, 0.15f, 0.003f}};

void synth_init(synth *s)
{
    *s = (synth){.random = random_from_seed(815), .volume = 1};
}

static float energy(const partial *p)
{
    return p->x * p->x + p->y * p->y;
}

static void strike(synth *s, const mode *modes, size_t count, float pitch, float gain, float pan,
                   float delay_s)
{
    for (size_t i = 0; i < count; i++) {
        partial *quietest = &s->partials[0];
        for (size_t k = 1; k < SYNTH_PARTIALS; k++)
            if (energy(&s->partials[k]) < energy(quietest))
                quietest = &s->partials[k];
        float angle = 2 * PI_F * modes[i].hz * pitch / SYNTH_RATE_HZ;
        float fade = expf(-1 / (modes[i].decay_s * SYNTH_RATE_HZ));
        *quietest = (partial){
            .x = modes[i].amplitude * gain * random_between(&s->random, 0.7f, 1),
            .turn_x = fade * cosf(angle),
            .turn_y = fade * sinf(angle),
            .left = sqrtf((1 - pan) / 2),
            .right = sqrtf((1 + pan) / 2),
            .wait = (uint32_t)(delay_s * SYNTH_RATE_HZ),
        };
    }
}

void synth_impact(synth *s, dice_impact impact, float gain, float pan, float delay_s)
{
    gain *= powf(impact.strength / 255.0f, 0.7f);
    /* Impacts of one tick are spread through it, or they would sound as one. */
    delay_s += random_between(&s->random, 0, TICK_S);
    float pitch = 0.88f + 0.05f * impact.die;
    strike(s, click, COUNT_OF(click), pitch, impact.against_die ? gain : gain / 2, pan, delay_s);
    if (!impact.against_die)
        strike(s, porcelain, COUNT_OF(porcelain), 1, gain, pan, delay_s);
}

static void play_notes(synth *s, const float notes_hz[NOTES_MAX], float gain, float apart_s)
{
    for (int i = 0; i < NOTES_MAX && notes_hz[i] > 0; i++)
        strike(s, chime, COUNT_OF(chime), notes_hz[i], gain, 0, i * apart_s);
}

/* The tunes keep to the five-note scale on G. */
void synth_cue(synth *s, sound_cue cue)
{
    switch (cue) {
    case CUE_TURN:
        play_notes(s, (const float[NOTES_MAX]){784, 1175}, 1.2f, 0.16f);
        break;
    case CUE_PRIZE:
        play_notes(s, (const float[NOTES_MAX]){988, 1319}, 0.6f, 0.08f);
        break;
    case CUE_FINAL:
        for (int i = 0; i < 3; i++)
            strike(s, gong, COUNT_OF(gong), 147, 0.6f + 0.3f * i, 0, 0.45f * i);
        break;
    case CUE_CHAMPION:
        strike(s, gong, COUNT_OF(gong), 196, 0.8f, 0, 0);
        play_notes(s, (const float[NOTES_MAX]){392, 587, 659, 784, 988, 1175, 1568}, 1, 0.11f);
        break;
    case CUE_CHAT:
        play_notes(s, (const float[NOTES_MAX]){1319}, 0.25f, 0);
        break;
    case CUE_TAP:
        strike(s, knock, COUNT_OF(knock), 1.4f, 1, 0, 0);
        strike(s, porcelain, COUNT_OF(porcelain), 1, 0.3f, 0, 0);
        break;
    case CUE_REFUSED:
        strike(s, knock, COUNT_OF(knock), 1, 0.8f, 0, 0);
        break;
    case CUE_COUNT:
        break;
    }
}

/* Short sounds at random pitches, places and times. */
static void scatter(synth *s, const mode *modes, size_t count, int strikes, float from_s,
                    float to_s)
{
    for (int i = 0; i < strikes; i++) {
        float pitch = random_between(&s->random, 0.7f, 1.3f);
        float pan = random_between(&s->random, -0.7f, 0.7f);
        strike(s, modes, count, pitch, 0.6f, pan, random_between(&s->random, from_s, to_s));
    }
}

/* All are quieter than a turn's cue, which must be heard through a table's worth of them. */
void synth_cheer(synth *s, cheer_kind cheer)
{
    switch (cheer) {
    case CHEER_APPLAUSE:
        scatter(s, clap, COUNT_OF(clap), 18, 0, 0.9f);
        break;
    case CHEER_GOOD_LUCK:
        play_notes(s, (const float[NOTES_MAX]){659, 784, 988}, 0.35f, 0.12f);
        break;
    case CHEER_WOW:
        play_notes(s, (const float[NOTES_MAX]){587, 784, 988, 1175, 1568}, 0.3f, 0.04f);
        break;
    case CHEER_LAUGH:
        for (int i = 0; i < 5; i++)
            strike(s, knock, COUNT_OF(knock), 3.6f - 0.3f * i, 0.45f, 0, 0.11f * i);
        break;
    case CHEER_FIREWORKS:
        strike(s, knock, COUNT_OF(knock), 0.5f, 0.8f, 0, 0);
        scatter(s, click, COUNT_OF(click), 16, 0.2f, 0.9f);
        break;
    case CHEER_COUNT:
        break;
    }
}

bool synth_is_silent(const synth *s)
{
    for (size_t i = 0; i < SYNTH_PARTIALS; i++)
        if (energy(&s->partials[i]) > SILENT)
            return false;
    return true;
}

static void add_partial(partial *p, float *stereo, size_t frames)
{
    size_t waited = MIN(p->wait, frames);
    p->wait -= (uint32_t)waited;
    /* Stopping at silence also keeps slow subnormal numbers out of the loop. */
    for (size_t i = waited; i < frames && energy(p) > SILENT; i++) {
        float x = p->x * p->turn_x - p->y * p->turn_y;
        p->y = p->x * p->turn_y + p->y * p->turn_x;
        p->x = x;
        stereo[2 * i] += p->y * p->left;
        stereo[2 * i + 1] += p->y * p->right;
    }
}

void synth_render(synth *s, float *stereo, size_t frames)
{
    memset(stereo, 0, frames * 2 * sizeof *stereo);
    for (size_t i = 0; i < SYNTH_PARTIALS; i++)
        add_partial(&s->partials[i], stereo, frames);
    /* A soft limit, so that six dice at once do not crackle. The square suits the ear. */
    for (size_t i = 0; i < frames * 2; i++)
        stereo[i] *= s->volume * s->volume / sqrtf(1 + stereo[i] * stereo[i]);
}
