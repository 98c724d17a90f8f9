/* Draws small scenes with no display, and reads the pixels back. */
#include "client/render_loader/render_loader.h"
#include "common/base/memory.h"
#include "common/dice/bowl_interior.h"
#include "common/math/trig.h"
#include "server/courtyard/mesh_builder.h"
#include "tests/support/test.h"

#include <SDL.h>
#include <epoxy/gl.h>

enum { SIDE = 128, MIDDLE = SIDE / 2 };

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    renderer *painter;
    view_setup setup;
    evening_settings evening;
    table_layout layout;
    table_set *tables;
    view_snapshot poses;
    roster_entry roster[PLAYERS_MAX];
    loaded_level *place, *die_model;
    render_frame frame;
    uint8_t pixels[SIDE][SIDE][4]; /* from the bottom row up */
} studio;

#define STUDIO_TEST(name)             \
    static void name##_in(studio *s); \
    static void name(void **state)    \
    {                                 \
        name##_in(cleared(*state));   \
    }                                 \
    static void name##_in(studio *s)

static studio *cleared(studio *s)
{
    loaded_level_release(s->die_model);
    s->die_model = NULL;
    s->setup =
        (view_setup){.character = character_config_preset(CHARACTER_NATURAL), .die_size_m = 0.05f};
    memset(&s->poses, 0, sizeof s->poses);
    memset(s->roster, 0, sizeof s->roster);
    s->evening.sky = SKY_NIGHT;
    s->layout = (table_layout){.count = 1};
    s->frame = (render_frame){.width = SIDE, .height = SIDE, .followed = SLOT_NONE};
    return s;
}

static int open_studio(void **state)
{
    studio *s = *state = memory_zeroed(1, sizeof *s);
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    check(SDL_Init(SDL_INIT_VIDEO) == 0, "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    /* Holds the driver in memory: unloading it strands its globals, which then look like leaks. */
    check(SDL_GL_LoadLibrary(NULL) == 0, "%s", SDL_GetError());
    s->window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    s->context = SDL_GL_CreateContext(s->window);
    check(s->context, "%s", SDL_GetError());
    s->tables = table_set_create(0.05f);
    error_info error;
    s->painter = renderer_create(&error);
    check(s->painter, "%s", error.message);
    return 0;
}

static int close_studio(void **state)
{
    studio *s = *state;
    loaded_level_release(s->place);
    loaded_level_release(s->die_model);
    table_set_destroy(s->tables);
    renderer_destroy(s->painter);
    SDL_GL_DeleteContext(s->context);
    SDL_DestroyWindow(s->window);
    free(s);
    return 0;
}

static loaded_level *bake(level source)
{
    error_info error;
    loaded_level *baked = loaded_level_bake(&source, LEVEL_DRAWN, &error);
    check(baked, "%s", error.message);
    level_free(&source);
    return baked;
}

static void set_level(studio *s, level source)
{
    loaded_level_release(s->place);
    s->place = bake(source);
}

static mesh_builder *start_grey(v3 origin)
{
    mesh_builder *m = mesh_builder_create();
    mesh_builder_stand(m, origin, 0);
    mesh_builder_use(m, SURFACE_PAINT, 0xcccccc, ROLE_STRUCTURE);
    return m;
}

/* In software a small level is lit at its vertices, and a vast one at each pixel. */
static const float ground_sizes[] = {8, 1000};

static void set_ground(studio *s, v3 origin, float half_size)
{
    mesh_builder *m = start_grey(origin);
    mesh_builder_floor(m, -half_size, -half_size, half_size, half_size, 0);
    set_level(s, mesh_builder_finish(m));
}

static void shoot(studio *s, v3 eye, float yaw, float pitch, float fov)
{
    s->frame.view = camera_view_at(eye, yaw, pitch, fov);
    room_picture picture = {
        &s->setup,          s->place,          s->die_model,           .roster = s->roster,
        .poses = &s->poses, .self = SLOT_NONE, .evening = &s->evening, .layout = &s->layout,
        .tables = s->tables};
    render_loader *loader = render_loader_create();
    render_loader_finish(loader, s->painter, &picture);
    render_loader_destroy(loader);
    renderer_draw(s->painter, &picture, &s->frame);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, s->pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_null(renderer_problem(s->painter));
}

static const uint8_t *pixel_at(const studio *s, v3 point)
{
    float x, y;
    assert_true(renderer_project(&s->frame, point, &x, &y));
    check(x >= 0 && x < SIDE && y >= 0 && y < SIDE, "the point is out of view");
    return s->pixels[SIDE - 1 - (int)y][(int)x];
}

static int brightness_at(const studio *s, v3 point)
{
    const uint8_t *pixel = pixel_at(s, point);
    return (pixel[0] + pixel[1] + pixel[2]) / 3;
}

/* Wipes out a patch of ink, and returns its area. */
static int wipe_pip(studio *s, int x, int y)
{
    if (abs(x - MIDDLE) > 41 || abs(y - MIDDLE) > 41 || s->pixels[y][x][1] > 100)
        return 0;
    s->pixels[y][x][1] = 255;
    int area = 1;
    for (int side = 0; side < 4; side++)
        area += wipe_pip(s, x + (side == 0) - (side == 1), y + (side == 2) - (side == 3));
    return area;
}

static void count_pips(studio *s, int *pips, int *red_pips)
{
    *pips = *red_pips = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        bool red = s->pixels[y][x][0] > s->pixels[y][x][2] + 60;
        if (s->pixels[y][x][1] < 60 && wipe_pip(s, x, y) > 60) {
            ++*pips;
            *red_pips += red;
        }
    }
}

static quat turn_about(v3 axis, float degrees)
{
    sin_cos half = trig_degrees(degrees / 2);
    return (quat){axis.x * half.sin, axis.y * half.sin, axis.z * half.sin, half.cos};
}

static void show_one_die(studio *s, quat rotation)
{
    s->layout.bowls[0] = (bowl_site){BOWL_LEVEL, .radius_m = 0.3f};
    s->poses.table_dice[0].visible = true;
    for (int i = 0; i < DICE_COUNT; i++)
        s->poses.table_dice[0].dice[i] = (die_pose){{(float)i, 1, 0}, rotation};
    shoot(s, (v3){0, 2.025f, 0}, 0, -90, 3.6f);
}

STUDIO_TEST(the_face_drawn_is_the_face_scored_and_only_one_and_four_are_red)
{
    set_ground(s, (v3){0}, 8);
    int seen[7] = {0};
    for (int i = 0; i < 24; i++) {
        int side = i / 4;
        quat rotation = side < 4 ? turn_about((v3){1, 0, 0}, 90 * (float)side)
                                 : turn_about((v3){0, 0, 1}, side == 4 ? 90 : -90);
        rotation = quat_mul(turn_about((v3){0, 1, 0}, 90 * (float)(i % 4)), rotation);
        rotation = quat_mul(turn_about(heading_direction((uint16_t)(i * 9000)), 10), rotation);
        show_one_die(s, rotation);

        int scored = die_top_face(&(die_body){.rotation = rotation}), pips, red_pips;
        count_pips(s, &pips, &red_pips);
        assert_int_equal(pips, scored);
        assert_int_equal(red_pips, scored == 1 || scored == 4 ? scored : 0);
        seen[scored]++;
    }
    for (int face = 1; face <= 6; face++)
        assert_int_equal(seen[face], 4);
}

STUDIO_TEST(a_hosts_die_model_is_centred_and_scaled_to_fit)
{
    set_ground(s, (v3){0}, 8);
    mesh_builder *m = mesh_builder_create();
    mesh_builder_use(m, SURFACE_GLOW, 0x00ff00, ROLE_STRUCTURE);
    mesh_builder_box(m, (v3){10, 20, 30}, (v3){13, 23, 33});
    s->die_model = bake(mesh_builder_finish(m));
    show_one_die(s, turn_about((v3){1, 0, 0}, 90));
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        assert_true(pixel_at(s, (v3){sign * 0.023f, 1.025f, sign * 0.023f})[0] < 30);
        assert_true(pixel_at(s, (v3){sign * 0.027f, 1.025f, 0})[0] > 60);
    }
}

STUDIO_TEST(an_unlit_colour_reaches_the_screen_as_it_was_given)
{
    for (size_t i = 0; i < COUNT_OF(ground_sizes); i++) {
        mesh_builder *m = start_grey((v3){0});
        mesh_builder_floor(m, -ground_sizes[i], -ground_sizes[i], ground_sizes[i], ground_sizes[i],
                           -1);
        mesh_builder_use(m, SURFACE_GLOW, 0xc08020, ROLE_STRUCTURE);
        mesh_builder_floor(m, -1, -1, 1, 1, 0);
        set_level(s, mesh_builder_finish(m));
        shoot(s, (v3){0, 0.3f, 0}, 0, -90, 60);
        check_near(pixel_at(s, (v3){0})[0], 0xc0, 1);
        check_near(pixel_at(s, (v3){0})[1], 0x80, 1);
        check_near(pixel_at(s, (v3){0})[2], 0x20, 1);
    }
}

STUDIO_TEST(a_slanted_edge_is_smoothed)
{
    mesh_builder *m = mesh_builder_create();
    mesh_builder_use(m, SURFACE_GLOW, 0xffffff, ROLE_STRUCTURE);
    mesh_builder_floor(m, 0, -9, 9, 9, 0);
    mesh_builder_use(m, SURFACE_GLOW, 0x010101, ROLE_STRUCTURE);
    mesh_builder_floor(m, -9, -9, 0, 9, 0);
    set_level(s, mesh_builder_finish(m));
    shoot(s, (v3){0, 1, 0}, 20, -90, 60);
    int grey = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        grey += s->pixels[i / SIDE][i % SIDE][0] > 40 && s->pixels[i / SIDE][i % SIDE][0] < 200;
    assert_in_range(grey, SIDE / 2, SIDE * 2);
}

STUDIO_TEST(a_closed_grey_room_reads_clearly_whichever_way_it_is_wound)
{
    for (size_t i = 0; i < 2 * COUNT_OF(ground_sizes); i++) {
        float size = ground_sizes[i / 2], wound = i % 2 ? -1 : 1;
        mesh_builder *m = start_grey((v3){0});
        mesh_builder_floor(m, -size, -size, size, size, -1);
        mesh_builder_box(m, (v3){-4 * wound, 0, -4}, (v3){4 * wound, 3, 4});
        set_level(s, mesh_builder_finish(m));
        shoot(s, (v3){0, 1.5f, 0}, 45, 0, 80);
        const int faces[] = {brightness_at(s, (v3){3, 0, 3}), brightness_at(s, (v3){3, 3, 3}),
                             brightness_at(s, (v3){4, 1.5f, 3}),
                             brightness_at(s, (v3){3, 1.5f, 4})};
        for (int a = 0; a < 4; a++) {
            assert_in_range(faces[a], 50, 220);
            for (int b = 0; b < a; b++)
                check(abs(faces[a] - faces[b]) >= 5, "room %zu: faces %d and %d are %d and %d", i,
                      a, b, faces[a], faces[b]);
        }
    }
}

STUDIO_TEST(a_lamp_lights_its_own_side_of_a_wall)
{
    mesh_builder *m = start_grey((v3){0});
    mesh_builder_floor(m, -8, -8, 8, 8, 0);
    mesh_builder_box(m, (v3){-0.1f, 0, -8}, (v3){0.1f, 4, 8});
    mesh_builder_light(m, (v3){1, 1, 0}, (v3){2, 0, 0}, 8);
    set_level(s, mesh_builder_finish(m));
    shoot(s, (v3){0, 30, 0}, 0, -90, 30);
    assert_true(pixel_at(s, (v3){3, 0, 0})[0] > 150);
    assert_true(pixel_at(s, (v3){-2, 0, 0})[0] < 90);
}

static void add_player(studio *s, v3 feet, uint8_t flags)
{
    s->poses.players[s->poses.slot_count++] = (player_pose){feet, .flags = POSE_PRESENT | flags};
}

STUDIO_TEST(a_jumping_player_casts_a_shadow_and_a_light_follows_them)
{
    for (size_t i = 0; i < COUNT_OF(ground_sizes); i++) {
        set_ground(cleared(s), (v3){0}, ground_sizes[i]);
        add_player(s, (v3){0, 1, 0}, 0);
        shoot(s, (v3){0, 3, -8}, 0, -20, 40);
        int beside = brightness_at(s, (v3){1.2f, 0, 0});
        assert_true(brightness_at(s, (v3){0}) < beside * 8 / 10);
        s->frame.followed = 0;
        shoot(s, (v3){0, 3, -8}, 0, -20, 40);
        assert_true(brightness_at(s, (v3){1.2f, 0, 0}) > beside + 4);
    }
}

STUDIO_TEST(a_crowd_takes_a_few_draws_and_what_is_behind_takes_none)
{
    set_ground(s, (v3){0}, 20);
    for (int i = 0; i < 400; i++)
        add_player(s, (v3){(float)(i % 10) - 5, 0, 3 + (float)i / 25}, POSE_GROUNDED);
    shoot(s, (v3){0, 3, -4}, 0, -10, 70);
    render_counts facing = renderer_counts(s->painter);
    assert_int_equal(facing.avatars, 400);
    assert_in_range(facing.draw_calls, 1, 30);

    shoot(s, (v3){0, 3, -21}, 180, 0, 70);
    assert_int_equal(renderer_counts(s->painter).avatars, 0);
    assert_in_range(renderer_counts(s->painter).triangles, 1, 10);
}

STUDIO_TEST(an_avatar_walks_only_when_it_moves)
{
    set_ground(s, (v3){0}, 8);
    add_player(s, (v3){0}, POSE_GROUNDED);
    for (int moving = 0; moving < 2; moving++) {
        s->poses.players[0].velocity.z = 4 * (float)moving;
        int changed = 0;
        for (int frame = 0; frame < 4; frame++) {
            uint8_t(*before)[4] = memory_copy(s->pixels, sizeof s->pixels);
            s->frame.time_s += 0.1;
            shoot(s, (v3){-3, 2.5f, 0}, 90, -30, 40);
            for (int i = 0; i < SIDE * SIDE / 2 && frame > 0; i++)
                changed += abs(before[i][0] - s->pixels[i / SIDE][i % SIDE][0]) > 30;
            free(before);
        }
        check(moving ? changed > 200 : changed == 0, "%d pixels changed", changed);
    }
}

STUDIO_TEST(a_die_is_drawn_the_same_four_kilometres_out)
{
    uint8_t(*at_home)[4] = NULL;
    for (int far = 0; far < 2; far++) {
        v3 origin = {4000 * (float)far, 0, -4000 * (float)far};
        set_ground(s, origin, 8);
        s->setup.die_size_m = 0.016f;
        s->layout.bowls[0] = (bowl_site){BOWL_LEVEL, origin, 0.1f, 0.05f};
        s->poses.table_dice[0].visible = true;
        for (int i = 0; i < DICE_COUNT; i++)
            s->poses.table_dice[0].dice[i] =
                (die_pose){{0.0201f * (float)i, 0.008f, 0.0001f}, turn_about((v3){0, 1, 0}, 30)};
        shoot(s, v3_add(origin, (v3){0, 0.25f, 0}), 0, -90, 8);
        if (!far)
            at_home = memory_copy(s->pixels, sizeof s->pixels);
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_true(abs(s->pixels[i / SIDE][i % SIDE][1] - at_home[i][1]) <= 6);
    free(at_home);
}

STUDIO_TEST(the_overlay_shows_a_solid_that_is_not_drawn)
{
    mesh_builder *m = mesh_builder_create();
    mesh_builder_use(m, SURFACE_PAINT, 0xffffff, ROLE_BARRIER);
    mesh_builder_floor(m, -1, -1, 1, 1, 0);
    set_level(s, mesh_builder_finish(m));
    for (int shown = 0; shown < 2; shown++) {
        s->frame.show_collision = shown;
        shoot(s, (v3){0, 4, 0}, 0, -90, 60);
        int green = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            green += s->pixels[i / SIDE][i % SIDE][1] > 130;
        check(shown ? green > 200 : green == 0, "%d pixels are green", green);
    }
}

STUDIO_TEST(each_table_has_its_own_furniture_and_dice_even_before_the_level_arrives)
{
    static const bowl_kind kinds[] = {BOWL_TABLE, BOWL_SMALL_TABLE, BOWL_BARE};
    loaded_level_release(s->place);
    s->place = NULL;
    s->layout.count = COUNT_OF(kinds);
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        s->layout.bowls[i] = table_site(table_set_prop(s->tables, kinds[i]), (v3){5.0f * i, 0, 0});
    for (int i = 0; i < DICE_COUNT; i++)
        s->poses.table_dice[1].dice[i] = (die_pose){{0, 0.1f, 0}, QUAT_IDENTITY};
    s->poses.table_dice[1].visible = true;
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        v3 middle = s->layout.bowls[i].origin;
        shoot(s, v3_add(middle, (v3){0, 1, 0}), 0, -90, 20);
        const uint8_t *pixel = pixel_at(s, middle);
        bool porcelain = pixel[1] > 150, red_pip = pixel[0] > 2 * pixel[1];
        check(i == 1 ? red_pip : porcelain, "table %u shows %d %d %d", i, pixel[0], pixel[1],
              pixel[2]);
    }
}

STUDIO_TEST(day_is_brighter_than_dusk_and_dusk_than_night)
{
    mesh_builder *m = start_grey((v3){0});
    mesh_builder_floor(m, -8, -8, 8, 8, 0);
    mesh_builder_light(m, (v3){7, 1, 7}, (v3){1, 1, 1}, 1);
    set_level(s, mesh_builder_finish(m));
    int ground = 0, above = 0;
    for (s->evening.sky = SKY_NIGHT; s->evening.sky <= SKY_DAY; s->evening.sky++) {
        shoot(s, (v3){0, 2, -7}, 0, 0, 80);
        assert_true(brightness_at(s, (v3){0}) > ground + 15);
        assert_true(brightness_at(s, (v3){0, 6, 0}) > above + 15);
        ground = brightness_at(s, (v3){0});
        above = brightness_at(s, (v3){0, 6, 0});
    }
}

STUDIO_TEST(shadows_fall_away_from_the_levels_sun_and_a_backdrop_casts_none)
{
    s->evening.sky = SKY_DAY;
    for (int side = -1; side <= 1; side += 2) {
        mesh_builder *m = start_grey((v3){0});
        mesh_builder_floor(m, -1000, -1000, 1000, 1000, 0);
        mesh_builder_box(m, (v3){-1, 0, -1}, (v3){1, 3, 1});
        mesh_builder_use(m, SURFACE_PAINT, 0xcccccc, ROLE_SLENDER);
        mesh_builder_floor(m, -90, -90, 90, 90, 40);
        level model = mesh_builder_finish(m);
        for (uint32_t i = 0; i < model.part_count; i++)
            if (model.parts[i].flags == ROLE_SLENDER)
                model.parts[i].flags = PART_DRAWN | PART_BACKDROP;
        model.has_sun = true;
        model.sun = (level_sun){{0.6f * (float)side, 0.8f, 0}, {1, 1, 1}};
        set_level(s, model);
        shoot(s, (v3){0, 20, 0}, 0, -90, 30);
        assert_true(brightness_at(s, (v3){2.2f * (float)side, 0, 0}) >
                    brightness_at(s, (v3){-2.2f * (float)side, 0, 0}) + 25);
    }
}

/* A wall in z = 0, with one material as `look` has it. */
static void set_wall(studio *s, level_material look)
{
    mesh_builder *m = start_grey((v3){0});
    mesh_builder_box(m, (v3){-2, -2, 0}, (v3){2, 2, 1});
    level model = mesh_builder_finish(m);
    level_material *own = &model.materials[model.parts[0].material];
    own->flags = look.flags;
    own->metallic = look.metallic;
    own->smoothness = look.smoothness;
    set_level(s, model);
}

STUDIO_TEST(a_front_only_material_is_not_seen_from_behind)
{
    for (uint32_t hidden = 0; hidden < 2; hidden++) {
        set_wall(s, (level_material){.flags = MATERIAL_UNLIT | (hidden ? MATERIAL_FRONT_ONLY : 0)});
        shoot(s, (v3){0, 0, -3}, 0, 0, 30);
        assert_true(brightness_at(s, (v3){0, 0.5f, 0}) > 190);
        shoot(s, (v3){0, 0, 0.5f}, 0, 0, 60);
        assert_int_equal(brightness_at(s, (v3){0, 0.2f, 1}) > 190, !hidden);
    }
}

STUDIO_TEST(polished_metal_mirrors_the_sky_and_the_ground_and_paint_does_not)
{
    for (int metal = 0; metal < 2; metal++) {
        set_wall(s, (level_material){.metallic = (float)metal, .smoothness = 0.9f * (float)metal});
        shoot(s, (v3){0, 0, -3}, 0, 0, 70);
        int contrast = brightness_at(s, (v3){0, 1.5f, 0}) - brightness_at(s, (v3){0, -1.5f, 0});
        check(metal ? contrast > 40 : abs(contrast) < 15, "the contrast is %d", contrast);
    }
}

STUDIO_TEST(a_ceiling_does_not_cut_a_lamps_halo_but_a_wall_hides_it)
{
    int above[2];
    for (int walled = 0; walled < 2; walled++) {
        mesh_builder *m = mesh_builder_create();
        mesh_builder_use(m, SURFACE_GLOW, 0x010101, ROLE_STRUCTURE);
        mesh_builder_floor(m, -9, -9, 9, 9, 3);
        mesh_builder_box(m, (v3){-9, 0, walled ? -2.0f : 5.0f}, (v3){9, 3, walled ? -1.9f : 6.0f});
        mesh_builder_light(m, (v3){0, 2.9f, 0}, (v3){2, 2, 2}, 8);
        set_level(s, mesh_builder_finish(m));
        shoot(s, (v3){0, 1.6f, -6}, 0, 10, 40);
        above[walled] = brightness_at(s, (v3){0, 3.3f, 0});
    }
    check(above[0] > 30 && above[1] < 20, "the halo is %d, and %d behind the wall", above[0],
          above[1]);
}

static int pixels_changed_by_shot(studio *s, v3 eye, float fov)
{
    uint8_t(*before)[4] = memory_copy(s->pixels, sizeof s->pixels);
    shoot(s, eye, 180, 0, fov);
    int changed = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        changed += abs(before[i][1] - s->pixels[i / SIDE][i % SIDE][1]) > 30;
    free(before);
    return changed;
}

STUDIO_TEST(every_figure_and_its_colour_can_be_told_apart)
{
    set_ground(s, (v3){0}, 8);
    add_player(s, (v3){0}, POSE_GROUNDED);
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        s->roster[0].look = (player_look){.figure = figure, .colour = 1};
        assert_true(pixels_changed_by_shot(s, (v3){0, 1, 4}, 30) > 300);
        s->roster[0].look.colour = 3;
        assert_true(pixels_changed_by_shot(s, (v3){0, 1, 4}, 30) > 300);
        s->roster[0].look.colour = 1;
        pixels_changed_by_shot(s, (v3){0, 1, 4}, 30);
    }
}

STUDIO_TEST(each_tables_number_differs_from_the_last_at_forty_metres)
{
    set_ground(s, (v3){0}, 8);
    bowl_site here = table_site(table_set_prop(s->tables, BOWL_TABLE), (v3){0}), away = here;
    away.origin.z = 100;
    for (s->layout.count = 2; s->layout.count <= 12; s->layout.count++) {
        s->layout.bowls[s->layout.count - 2] = away;
        s->layout.bowls[s->layout.count - 1] = here;
        assert_true(pixels_changed_by_shot(s, (v3){0, 3, 40}, 8) > 40);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_face_drawn_is_the_face_scored_and_only_one_and_four_are_red),
        cmocka_unit_test(a_hosts_die_model_is_centred_and_scaled_to_fit),
        cmocka_unit_test(an_unlit_colour_reaches_the_screen_as_it_was_given),
        cmocka_unit_test(a_slanted_edge_is_smoothed),
        cmocka_unit_test(a_closed_grey_room_reads_clearly_whichever_way_it_is_wound),
        cmocka_unit_test(a_lamp_lights_its_own_side_of_a_wall),
        cmocka_unit_test(a_jumping_player_casts_a_shadow_and_a_light_follows_them),
        cmocka_unit_test(a_crowd_takes_a_few_draws_and_what_is_behind_takes_none),
        cmocka_unit_test(an_avatar_walks_only_when_it_moves),
        cmocka_unit_test(a_die_is_drawn_the_same_four_kilometres_out),
        cmocka_unit_test(the_overlay_shows_a_solid_that_is_not_drawn),
        cmocka_unit_test(each_table_has_its_own_furniture_and_dice_even_before_the_level_arrives),
        cmocka_unit_test(day_is_brighter_than_dusk_and_dusk_than_night),
        cmocka_unit_test(shadows_fall_away_from_the_levels_sun_and_a_backdrop_casts_none),
        cmocka_unit_test(a_front_only_material_is_not_seen_from_behind),
        cmocka_unit_test(polished_metal_mirrors_the_sky_and_the_ground_and_paint_does_not),
        cmocka_unit_test(a_ceiling_does_not_cut_a_lamps_halo_but_a_wall_hides_it),
        cmocka_unit_test(every_figure_and_its_colour_can_be_told_apart),
        cmocka_unit_test(each_tables_number_differs_from_the_last_at_forty_metres),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
