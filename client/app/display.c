#include "client/app/display.h"

#include "client/ui/panel/poster.h"

#include <epoxy/gl.h>

enum { CHINESE_SAMPLE = 0x997c }; /* 饼 */

bool display_open(display *d, int width, int height, bool for_screenshot, error_info *error)
{
    if (!window_open(&d->window, width, height, for_screenshot, error))
        return false;
    d->renderer = renderer_create(error);
    d->loader = render_loader_create();
    if (!d->renderer || !canvas_gl_create(&d->canvas_gl, error))
        return false;
    d->canvas = canvas_open();
    d->has_chinese_font = fonts_cover(d->canvas.fonts, CHINESE_SAMPLE);
    return true;
}

void display_close(display *d)
{
    if (d->canvas.atlas)
        canvas_close(&d->canvas);
    if (d->window.context)
        canvas_gl_destroy(&d->canvas_gl);
    render_loader_destroy(d->loader);
    renderer_destroy(d->renderer);
    window_close(&d->window);
}

bool display_draw_scene(display *d, const room_scene *scene, scene_style style)
{
    const room_picture *picture = scene->picture;
    if (!picture) {
        renderer_draw_backdrop(d->renderer, d->window.width_px, d->window.height_px, style.time_s);
        return false;
    }
    if (style.complete)
        render_loader_finish(d->loader, d->renderer, picture);
    else
        render_loader_update(d->loader, d->renderer, picture);
    renderer_draw(d->renderer, picture,
                  &(render_frame){.view = scene->view,
                                  .width = d->window.width_px,
                                  .height = d->window.height_px,
                                  .time_s = scene->time_s,
                                  .followed = scene->followed,
                                  .show_collision = style.collision});
    if (!picture->level || level_hash_equal(&picture->level->hash, &d->drawn_level))
        return false;
    d->drawn_level = picture->level->hash;
    return true;
}

void display_draw_canvas(display *d)
{
    canvas_gl_draw(&d->canvas_gl, &d->canvas);
}

uint32_t display_triangles(const display *d)
{
    return renderer_counts(d->renderer).triangles;
}

static rgb_picture read_pixels(int width, int height)
{
    rgb_picture picture = {width, height};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE,
                 bytes_extend(&picture.pixels, (size_t)3 * width * height));
    return picture;
}

rgb_picture display_read(const display *d)
{
    return read_pixels(d->window.width_px, d->window.height_px);
}

rgb_picture display_draw_poster(display *d, const panel *shown)
{
    canvas *c = &d->canvas;
    GLuint framebuffer, colour;
    poster_draw(c, shown);
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, c->width_px, c->height_px);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, c->width_px, c->height_px);
    display_draw_canvas(d);
    rgb_picture picture = read_pixels(c->width_px, c->height_px);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &colour);
    return picture;
}
