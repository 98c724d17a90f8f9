/* Every sound of the game, as sums of decaying sine waves. No samples, and no SDL. */
#pragma once

#include "common/math/random.h"
#include "common/model/event.h"

enum { SYNTH_RATE_HZ = 48000, SYNTH_PARTIALS = 160 };

typedef enum {
    CUE_TURN,
    CUE_PRIZE,
    CUE_CHAMPION,
    CUE_FINAL, /* it begins, or has been won */
    CUE_CHAT,
    CUE_TAP,
    CUE_REFUSED,
    CUE_COUNT,
} sound_cue;

/* A point that spirals in toward zero; its height is the wave. */
typedef struct {
    float x, y;
    float turn_x, turn_y; /* the complex factor of one sample */
    float left, right;
    uint32_t wait; /* samples until it starts */
} partial;

typedef struct {
    partial partials[SYNTH_PARTIALS]; /* a new one takes the place of the quietest */
    random_state random;
    float volume; /* 0 to 1 */
} synth;

void synth_init(synth *s);
/* `gain` is from 0 to 1, and `pan` from -1, left, to 1. */
void synth_impact(synth *s, dice_impact impact, float gain, float pan, float delay_s);
void synth_cue(synth *s, sound_cue cue);
void synth_cheer(synth *s, cheer_kind cheer);
bool synth_is_silent(const synth *s); /* nothing sounds, or waits to */
/* Writes `frames` pairs of samples, each between -1 and 1. */
void synth_render(synth *s, float *stereo, size_t frames);
