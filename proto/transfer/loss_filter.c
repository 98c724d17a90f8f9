#include "proto/transfer/loss_filter.h"

#include "common/math/scalar.h"

#define FIRST_SAMPLE_TRIES 32.0f /* taken before the window is large enough to cause loss */
#define SAMPLE_TRIES 64.0f
#define USUAL_TRIES_MOST 2000.0f
#define USUAL_SHARE_MOST 0.3f
#define DEVIATIONS 2.5f

/* A rise that outlasts this many cuts of the window is not of the transfer's making. */
enum { RISES_MAX = 3 };

static float share_of(loss_count count)
{
    return count.resends / count.tries;
}

/* The two-proportion z-test, and a margin for the lag between a datagram and its resend. */
static float chance_difference(loss_count a, loss_count b)
{
    float pooled = (a.resends + b.resends) / (a.tries + b.tries);
    return DEVIATIONS * sqrtf(pooled * (1 - pooled) * (1 / a.tries + 1 / b.tries)) + pooled / 5;
}

static void fold_in(loss_count *usual, loss_count sample)
{
    float kept = min_f(1, USUAL_TRIES_MOST / (usual->tries + sample.tries));
    *usual = (loss_count){(usual->tries + sample.tries) * kept,
                          (usual->resends + sample.resends) * kept};
}

bool loss_filter_add(loss_filter *self, uint32_t arrived, uint32_t resends, bool straining)
{
    self->sample.tries += (float)arrived + (float)resends;
    self->sample.resends += (float)resends;
    loss_count sample = self->sample, *usual = &self->usual;
    bool is_first = usual->tries == 0;
    if (sample.tries < (is_first ? FIRST_SAMPLE_TRIES : 1))
        return false;

    float rise = is_first ? 0 : share_of(sample) - min_f(share_of(*usual), USUAL_SHARE_MOST);
    float chance = is_first ? 0 : chance_difference(sample, *usual);
    bool risen = rise > chance;
    if (!risen && !is_first && sample.tries < SAMPLE_TRIES)
        return false;
    self->rises = risen ? self->rises + 1 : 0;
    if (self->rises >= RISES_MAX || rise < -chance)
        *usual = sample;
    else if (!risen && (rise <= 0 || !straining))
        fold_in(usual, sample);
    self->sample = (loss_count){0};
    return risen;
}
