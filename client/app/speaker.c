#include "client/app/speaker.h"

#include "common/base/memory.h"
#include "common/platform/system.h"

#include <SDL.h>

struct speaker {
    SDL_AudioDeviceID device;
    synth synth; /* shared with the device's thread, under its lock */
};

static void fill(void *context, Uint8 *samples, int size)
{
    speaker *s = context;
    synth_render(&s->synth, (float *)samples, (size_t)size / (2 * sizeof(float)));
}

static SDL_AudioDeviceID open_device(speaker *s)
{
    SDL_AudioSpec wanted = {.freq = SYNTH_RATE_HZ,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = fill,
                            .userdata = s};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    return SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
}

/* With no sound card, ALSA prints a page about its configuration. Our one line says it better. */
static SDL_AudioDeviceID open_device_quietly(speaker *s)
{
    int muted = system_mute_errors();
    SDL_AudioDeviceID device = open_device(s);
    system_unmute_errors(muted);
    return device;
}

speaker *speaker_open(error_info *error)
{
    speaker *s = memory_zeroed(1, sizeof *s);
    synth_init(&s->synth);
    s->device = open_device_quietly(s);
    if (s->device == 0) {
        error_format(error, "no sound device, so the game is silent (%s)", SDL_GetError());
        free(s);
        return NULL;
    }
    SDL_PauseAudioDevice(s->device, 0);
    return s;
}

void speaker_close(speaker *s)
{
    if (s)
        SDL_CloseAudioDevice(s->device);
    free(s);
}

synth *speaker_lock(speaker *s)
{
    SDL_LockAudioDevice(s->device);
    return &s->synth;
}

void speaker_unlock(speaker *s)
{
    SDL_UnlockAudioDevice(s->device);
}
