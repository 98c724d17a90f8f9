/* The synthesizer, playing on the sound device. */
#pragma once

#include "client/audio/synth.h"
#include "common/base/error.h"

typedef struct speaker speaker;

/* Returns NULL and says why when there is no device. The rest accept NULL, and do nothing. */
speaker *speaker_open(error_info *error);
void speaker_close(speaker *s);

void speaker_set_volume(speaker *s, float volume);
void speaker_impact(speaker *s, dice_impact impact, float gain, float pan, float delay_s);
void speaker_cue(speaker *s, sound_cue cue);
