/* Rectangles, and layout by cutting pieces off them. Y grows downward. */
#pragma once

#include "common/math/scalar.h"

typedef struct {
    float x, y, w, h;
} rect;

static inline rect rect_inset(rect b, float x, float y)
{
    return (rect){b.x + x, b.y + y, b.w - 2 * x, b.h - 2 * y};
}

/* A box of that size in the middle of `b`. */
static inline rect rect_centre(rect b, float w, float h)
{
    return (rect){b.x + (b.w - w) / 2, b.y + (b.h - h) / 2, w, h};
}

/* Each returns a piece, and leaves the rest, less a gap, in *b. */
static inline rect rect_cut_top(rect *b, float h, float gap)
{
    rect piece = {b->x, b->y, b->w, h};
    b->y += h + gap;
    b->h -= h + gap;
    return piece;
}

static inline rect rect_cut_bottom(rect *b, float h, float gap)
{
    rect piece = {b->x, b->y + b->h - h, b->w, h};
    b->h -= h + gap;
    return piece;
}

static inline rect rect_cut_left(rect *b, float w, float gap)
{
    rect piece = {b->x, b->y, w, b->h};
    b->x += w + gap;
    b->w -= w + gap;
    return piece;
}

static inline rect rect_cut_right(rect *b, float w, float gap)
{
    rect piece = {b->x + b->w - w, b->y, w, b->h};
    b->w -= w + gap;
    return piece;
}

/* One of `count` equal columns. */
static inline rect rect_column(rect b, int index, int count, float gap)
{
    float w = (b.w - gap * (count - 1)) / count;
    return (rect){b.x + index * (w + gap), b.y, w, b.h};
}

static inline bool rect_contains(rect b, float x, float y)
{
    return x >= b.x && x < b.x + b.w && y >= b.y && y < b.y + b.h;
}

/* Has no width or no height when they do not meet. */
static inline rect rect_intersect(rect a, rect b)
{
    float x = max_f(a.x, b.x), y = max_f(a.y, b.y);
    return (rect){x, y, max_f(min_f(a.x + a.w, b.x + b.w) - x, 0),
                  max_f(min_f(a.y + a.h, b.y + b.h) - y, 0)};
}

static inline bool rect_overlaps(rect a, rect b)
{
    rect shared = rect_intersect(a, b);
    return shared.w > 0 && shared.h > 0;
}
