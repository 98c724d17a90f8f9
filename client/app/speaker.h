/* The synthesizer, playing on the sound device. */
#pragma once

#include "client/audio/synth.h"
#include "common/base/error.h"

typedef struct speaker speaker;

/* Returns NULL and says why when there is no device. */
speaker *speaker_open(error_info *error);
void speaker_close(speaker *s); /* accepts NULL */

/* The synthesizer is the caller's between these two, which should be brief. */
synth *speaker_lock(speaker *s);
void speaker_unlock(speaker *s);
