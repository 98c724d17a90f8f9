#include "proto/transfer/loss_filter.h"

#include "common/base/memory.h"
#include "common/math/scalar.h"

#define FIRST_SAMPLE_TRIES 32.0f /* taken before the window is large enough to cause loss */
#define SAMPLE_TRIES 64.0f
#define USUAL_TRIES_MOST 2000.0f
#define USUAL_SHARE_MOST 0.3f
#define DEVIATIONS 2.5f
#define CLEAN_SHARE 0.015f
#define BURST_SMOOTHING 0.05f
#define BURST_SHARE_MOST 0.3f

/* A rise that outlasts this many cuts of the window is not of the transfer's making. */
enum { RISES_MAX = 3 };
enum { BURST_RESENDS_LEAST = 4 };

static float share_of(loss_count count)
{
    return count.resends / count.tries;
}

/* The two-proportion z-test, and a margin for the lag between a datagram and its resend. */
static float chance_difference(loss_count sample, loss_count usual)
{
    float pooled = (sample.resends + usual.resends) / (sample.tries + usual.tries);
    return DEVIATIONS * sqrtf(pooled * (1 - pooled) * (1 / sample.tries + 1 / usual.tries)) +
           share_of(usual) * 0.7f;
}

static void fold_in(loss_count *usual, loss_count sample)
{
    float kept = min_f(1, USUAL_TRIES_MOST / (usual->tries + sample.tries));
    *usual = (loss_count){(usual->tries + sample.tries) * kept,
                          (usual->resends + sample.resends) * kept};
}

float loss_filter_usual(const loss_filter *self)
{
    return self->usual.tries > 0 ? min_f(share_of(self->usual), USUAL_SHARE_MOST) : 0;
}

/* A tick's acknowledgements travel in one datagram, and its loss has all that they cover sent again
 * at once. That says nothing of the way out, unless it happens more often than this line loses
 * them. */
void loss_filter_tick(loss_filter *self, uint32_t resends)
{
    bool burst = resends >= BURST_RESENDS_LEAST && 2 * resends > self->usual_tick_datagrams;
    self->burst_share = lerp_f(self->burst_share, burst, BURST_SMOOTHING);
    self->round_ticks++;
    if (!burst || self->burst_share > BURST_SHARE_MOST || loss_filter_usual(self) < CLEAN_SHARE)
        self->round_resends += resends;
}

void loss_filter_skip_round(loss_filter *self, uint32_t arrived)
{
    self->usual_tick_datagrams = arrived / MAX(self->round_ticks, 1);
    self->round_ticks = self->round_resends = 0;
}

bool loss_filter_end_round(loss_filter *self, uint32_t arrived, bool straining)
{
    uint32_t resends = self->round_resends;
    loss_filter_skip_round(self, arrived);
    self->sample.tries += (float)arrived + (float)resends;
    self->sample.resends += (float)resends;
    loss_count sample = self->sample, *usual = &self->usual;
    bool is_first = usual->tries == 0;
    if (sample.tries < (is_first ? FIRST_SAMPLE_TRIES : 1))
        return false;

    float rise = is_first ? 0 : share_of(sample) - loss_filter_usual(self);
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
