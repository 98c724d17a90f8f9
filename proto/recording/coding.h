/* The two ideas that make both tracks small: quiet ticks are counted, and a number that moves
 * smoothly is stored as its residual. Like a wire, each function both writes and reads. */
#pragma once

#include "common/base/wire.h"

/* One track's records in a chunk of ticks. With no record, it takes no bytes at all. */
typedef struct {
    wire bits;
    uint32_t quiet_ticks; /* not yet written, or not yet given to the reader */
    bool counted;         /* reading: the run before the next record has been read */
} mrec_stream;

/* Whether this tick has a record, which then follows. A reader's `busy` is ignored. */
static inline bool mrec_stream_tick(mrec_stream *stream, bool busy)
{
    if (wire_reading(&stream->bits)) {
        if (stream->bits.bit_limit == 0)
            return false;
        if (!stream->counted)
            wire_varuint(&stream->bits, &stream->quiet_ticks, 0);
        busy = stream->quiet_ticks == 0;
        stream->counted = !busy;
        stream->quiet_ticks -= !busy;
    } else if (busy) {
        wire_varuint(&stream->bits, &stream->quiet_ticks, 0);
        stream->quiet_ticks = 0;
    } else {
        stream->quiet_ticks++;
    }
    return busy;
}

/* Call after the chunk's last tick. */
static inline void mrec_stream_end(mrec_stream *stream)
{
    if (wire_reading(&stream->bits))
        wire_require(&stream->bits, stream->quiet_ticks == 0);
    else if (stream->quiet_ticks > 0 && stream->bits.bit > 0)
        wire_varuint(&stream->bits, &stream->quiet_ticks, 0);
}

/* How a number has been moving. Zero is at rest. */
typedef struct {
    uint32_t step;  /* its last change */
    uint32_t noise; /* about four times the size of recent residuals */
} mrec_trend;

/* Takes *value, a number of `width` bits that wraps, to `target`, which a reader ignores. */
static inline void mrec_follow(wire *w, mrec_trend *trend, uint32_t *value, uint32_t target,
                               uint32_t width)
{
    uint32_t spare = 32 - width;
    int32_t residual = (int32_t)((target - *value - trend->step) << spare) >> spare;
    wire_varint(w, &residual, 31 - (uint32_t)__builtin_clz(trend->noise / 3 | 1));

    uint32_t size = residual < 0 ? -(uint32_t)residual : (uint32_t)residual;
    /* One jump, such as a respawn, must not lengthen the codes of the small steps after it. */
    uint32_t size_max = trend->noise < (1 << 20) ? trend->noise + 8 : 0;
    trend->noise += (size < size_max ? size : size_max) - (trend->noise + 3) / 4;
    trend->step += (uint32_t)residual;
    *value = (*value + trend->step) << spare >> spare;
}

/* One bit, which is `condition` when writing. */
static inline bool mrec_flag(wire *w, bool condition)
{
    uint32_t bit = condition;
    wire_bits(w, &bit, 1);
    return bit;
}
