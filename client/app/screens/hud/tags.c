/* Labels that stand in the room: names and cheers, the way to the bowl, and the lock-on mark. */
#include "client/app/screens/hud/hud_parts.h"

enum { TAG_WIDTH_MAX = 170, TAG_HEIGHT = 22, MARKER_RISE = 14 };

static rect place_of(canvas *c, const hud_tag *tag)
{
    float width =
        min_f(label_width(c, tag->text, STYLE_SMALL) + 18, tag->marker ? INFINITY : TAG_WIDTH_MAX);
    float rise = TAG_HEIGHT + (tag->marker ? MARKER_RISE : 0);
    return (rect){tag->x * c->area.w - width / 2, tag->y * c->area.h - rise, width, TAG_HEIGHT};
}

static void cheer_draw(canvas *c, rect under, const char *cheer)
{
    text_style style = {17, COLOUR_RED, ALIGN_CENTRE, true};
    rect bubble = rect_centre((rect){under.x, under.y - 38, under.w, 30},
                              label_width(c, cheer, style) + 22, 30);
    canvas_shape(c, rect_centre((rect){bubble.x, bubble.y + bubble.h, bubble.w}, 12, 12),
                 SHAPE_DIAMOND, COLOUR_IVORY);
    canvas_fill(c, bubble, 15, COLOUR_IVORY);
    label_draw(c, bubble, cheer, style);
}

static void tag_draw(canvas *c, rect place, const hud_tag *tag)
{
    float middle = place.x + place.w / 2;
    canvas_fill(c, place, TAG_HEIGHT / 2.0f, tag->turn ? COLOUR_RED : COLOUR_GLASS);
    label_draw(c, rect_inset(place, 8, 0), tag->text,
               aligned(tag->marker ? STYLE_HEADING : STYLE_SMALL, ALIGN_CENTRE));
    if (tag->champion)
        canvas_shape(c, (rect){middle - 10, place.y - 18, 20, 17}, SHAPE_CROWN, COLOUR_GOLD);
    if (tag->marker)
        canvas_shape(c, (rect){middle - 5, place.y + TAG_HEIGHT + 3, 10, 10}, SHAPE_DIAMOND,
                     COLOUR_GOLD);
}

void tags_draw(canvas *c, const screen_data *data)
{
    const hud_tags *all = data->tags;
    rect drawn[HUD_TAGS_MAX + 1];
    uint32_t drawn_count = 0;
    for (size_t nth = 0; nth < all->count; nth++) {
        const hud_tag *tag = &all->tags[nth];
        rect place = place_of(c, tag);
        bool clear = data->settings->name_tags;
        for (uint32_t i = 0; clear && i < drawn_count; i++)
            clear = !rect_overlaps(rect_inset(place, 2, 2), drawn[i]);
        c->opacity = tag->opacity;
        if (clear)
            tag_draw(c, drawn[drawn_count++] = place, tag);
        if (tag->cheer[0])
            cheer_draw(c, place, tag->cheer);
    }
    c->opacity = 1;
    if (all->locked_on)
        canvas_outline(
            c, rect_centre((rect){all->lock_x * c->area.w, all->lock_y * c->area.h}, 28, 28), 14, 2,
            COLOUR_GOLD);
}
