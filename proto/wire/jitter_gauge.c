#include "proto/wire/jitter_gauge.h"

#include "common/math/scalar.h"

enum { SAMPLES_AVERAGED = 32, STRAYS_BELIEVED = 4 };

#define STRAY_TICKS 1.0 /* outside the margin */
#define MARGIN_FIRST 3.0f
#define SPAN_FIRST_MOST 3.0f

/* The margin climbs by up to a tick when it proves too small and sinks slowly otherwise, which
 * settles where about one packet in a hundred is late. One long hiccup therefore costs little. */
static void adapt_margin(jitter_gauge *gauge, float needed)
{
    if (needed > gauge->margin)
        gauge->margin =
            min_f(gauge->margin + min_f(needed - gauge->margin, 1), JITTER_MARGIN_TICKS_MAX);
    else
        gauge->margin = max_f(gauge->margin * 0.999f - 0.004f, 0);
}

void jitter_gauge_add(jitter_gauge *gauge, double transit, float span)
{
    if (gauge->samples == 0)
        *gauge = (jitter_gauge){.transit = transit,
                                .margin = MARGIN_FIRST + min_f(span, SPAN_FIRST_MOST)};

    /* A few packets far from the mean are one hiccup. More in a row are a new route, or a clock
     * that stood still, and the mean starts again. */
    double noise = transit - gauge->transit;
    if (fabs(noise) > gauge->margin + STRAY_TICKS) {
        if (gauge->strays == 0)
            adapt_margin(gauge, (float)noise + span);
        if (++gauge->strays >= STRAYS_BELIEVED)
            *gauge = (jitter_gauge){.transit = transit, .margin = gauge->margin, .samples = 1};
        return;
    }
    gauge->strays = 0;
    gauge->samples += gauge->samples < SAMPLES_AVERAGED;
    gauge->transit += noise / gauge->samples;
    adapt_margin(gauge, (float)noise + span);
}
