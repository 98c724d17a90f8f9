#include "client/ui/draw/fonts.h"

#include "client/ui/draw/font_list.h"
#include "common/base/memory.h"

#include <SDL_ttf.h>

enum { FIRST_SIZE_PX = 16 };

typedef struct {
    TTF_Font *font; /* opened when first needed */
    bool tried;
} face;

struct fonts {
    font_list *list;
    face *faces;
    size_t count;
};

fonts *fonts_open(void)
{
    fonts *all = memory_zeroed(1, sizeof *all);
    all->list = font_list_create();
    all->count = TTF_Init() == 0 ? font_list_count(all->list) : 0;
    all->faces = memory_zeroed(all->count, sizeof *all->faces);
    return all;
}

void fonts_close(fonts *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < all->count; i++)
        TTF_CloseFont(all->faces[i].font);
    font_list_destroy(all->list);
    TTF_Quit();
    free(all->faces);
    free(all);
}

static TTF_Font *font_at(const fonts *all, size_t number)
{
    face *wanted = &all->faces[number];
    if (!wanted->tried) {
        font_file file = font_list_file(all->list, number);
        *wanted = (face){TTF_OpenFontIndex(file.path, FIRST_SIZE_PX, file.index), true};
    }
    return wanted->font;
}

static TTF_Font *font_with(const fonts *all, uint32_t code_point)
{
    for (size_t i = 0; i < all->count; i++) {
        TTF_Font *font = font_list_may_have(all->list, i, code_point) ? font_at(all, i) : NULL;
        if (font && TTF_GlyphIsProvided32(font, code_point))
            return font;
    }
    return NULL;
}

bool fonts_cover(const fonts *all, uint32_t code_point)
{
    return font_with(all, code_point) != NULL;
}

static TTF_Font *font_for(fonts *all, uint32_t code_point, int size_px)
{
    TTF_Font *font = font_with(all, code_point);
    if (!font && all->count > 0)
        font = font_at(all, 0);
    if (font) {
        TTF_SetFontSize(font, size_px);
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    }
    return font;
}

sprite fonts_render(fonts *all, atlas *into, uint32_t code_point, int size_px)
{
    TTF_Font *font = font_for(all, code_point, size_px);
    int left, top, advance;
    if (!font || TTF_GlyphMetrics32(font, code_point, &left, NULL, NULL, &top, &advance) != 0)
        return (sprite){.advance = (int16_t)(size_px / 2)};

    /* A shaded surface has one byte a pixel, and that byte is the coverage. */
    sprite glyph = {0};
    SDL_Surface *drawn = TTF_RenderGlyph32_Shaded(font, code_point, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    if (drawn)
        glyph = atlas_pack(into, drawn->pixels, drawn->w, drawn->h, drawn->pitch);
    SDL_FreeSurface(drawn);
    glyph.left = (int16_t)MIN(left, 0);
    glyph.top = (int16_t)-MAX(TTF_FontAscent(font), top);
    glyph.advance = (int16_t)advance;
    return glyph;
}
