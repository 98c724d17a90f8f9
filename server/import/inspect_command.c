#include "common/base/json.h"
#include "common/base/text.h"
#include "common/level/level_image.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"
#include "server/import/commands.h"
#include "server/import/plan.h"

enum { SPAWNS_SHOWN = 8 };

static const char *const spot_names[] = {"table", "small_table", "bowl"};
static const char *const image_format_names[] = {"png", "jpeg", "webp"};

static level_image_info describe(const level_texture *texture)
{
    level_image_info image = {0};
    level_image_probe(texture->data, texture->size, &image);
    return image;
}

static cJSON *point_json(v3 point)
{
    return json_create_floats((float[]){point.x, point.y, point.z}, 3);
}

static cJSON *exact_point_json(d3 point)
{
    return cJSON_CreateDoubleArray((double[]){point.x + 0.0, point.y + 0.0, point.z + 0.0}, 3);
}

static void add_contents_json(cJSON *report, const level *made)
{
    cJSON *spawns = cJSON_AddArrayToObject(report, "spawns");
    for (uint32_t i = 0; i < made->spawn_count; i++)
        cJSON_AddItemToArray(spawns, point_json(made->spawns[i].feet));

    cJSON *hot_spots = cJSON_AddArrayToObject(report, "hot_spots");
    for (uint32_t i = 0; i < made->hot_spot_count; i++)
        cJSON_AddItemToArray(hot_spots, point_json(made->hot_spots[i]));

    cJSON *bowls = cJSON_AddArrayToObject(report, "bowls");
    for (uint32_t i = 0; i < made->bowl_count; i++) {
        cJSON *bowl = cJSON_CreateObject();
        cJSON_AddItemToObject(bowl, "rim", point_json(made->bowls[i].origin));
        json_add_float(bowl, "radius", made->bowls[i].radius_m);
        json_add_float(bowl, "depth", made->bowls[i].depth_m);
        cJSON_AddItemToArray(bowls, bowl);
    }
    cJSON_AddItemToObject(report, "table",
                          made->has_table_spot ? point_json(made->table_spot) : cJSON_CreateNull());

    cJSON *textures = cJSON_AddArrayToObject(report, "textures");
    for (uint32_t i = 0; i < made->texture_count; i++) {
        level_image_info image = describe(&made->textures[i]);
        cJSON *texture = cJSON_CreateObject();
        cJSON_AddStringToObject(texture, "format", image_format_names[image.format]);
        cJSON_AddNumberToObject(texture, "width", image.width);
        cJSON_AddNumberToObject(texture, "height", image.height);
        cJSON_AddNumberToObject(texture, "bytes", (double)made->textures[i].size);
        cJSON_AddItemToArray(textures, texture);
    }
    cJSON_AddNumberToObject(report, "materials", made->material_count);
    cJSON_AddNumberToObject(report, "lights", made->light_count);
}

static void add_tables_json(cJSON *report, const level *made)
{
    cJSON *spots = cJSON_AddArrayToObject(report, "table_spots");
    for (uint32_t i = 0; i < made->table_spot_count; i++) {
        cJSON *spot = cJSON_CreateObject();
        cJSON_AddItemToObject(spot, "pos", point_json(made->table_spots[i].position));
        cJSON_AddStringToObject(spot, "kind", spot_names[made->table_spots[i].kind]);
        cJSON_AddBoolToObject(spot, "marked", (cJSON_bool)made->table_spots[i].marked);
        cJSON_AddItemToArray(spots, spot);
    }
}

/* A model that cannot be measured has no candidate, and is best left as it is. */
static fit_candidate suggestion(const fit_report *fit)
{
    return fit->candidate_count > 0 ? fit->candidates[0] : (fit_candidate){1, UP_Y};
}

static void add_fit_json(cJSON *report, const import_result *result)
{
    const fit_report *fit = &result->report;
    cJSON_AddNumberToObject(report, "suggested_scale", suggestion(fit).scale);
    cJSON_AddStringToObject(report, "suggested_up", up_axis_name(suggestion(fit).up));
    cJSON_AddStringToObject(report, "reason", fit->reason);
    cJSON_AddBoolToObject(report, "confident", result->estimate_confident);
    cJSON *candidates = cJSON_AddArrayToObject(report, "candidates");
    for (uint32_t i = 0; i < fit->candidate_count; i++) {
        cJSON *candidate = cJSON_CreateObject();
        cJSON_AddNumberToObject(candidate, "scale", fit->candidates[i].scale);
        cJSON_AddStringToObject(candidate, "up", up_axis_name(fit->candidates[i].up));
        cJSON_AddItemToArray(candidates, candidate);
    }
    cJSON_AddItemToObject(report, "origin", cJSON_CreateDoubleArray(fit->applied.origin, 3));
}

static void print_json(const import_result *result, double reachable_m2)
{
    const survey *measured = &result->measured;
    const level *made = &result->level;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "triangles", measured->triangles);
    cJSON_AddItemToObject(report, "min", exact_point_json(measured->min));
    cJSON_AddItemToObject(report, "max", exact_point_json(measured->max));
    cJSON_AddNumberToObject(report, "area", measured->area);
    cJSON_AddNumberToObject(report, "dropped_triangles", measured->dropped);
    cJSON_AddNumberToObject(report, "drawn_triangles", level_triangles_with(made, PART_DRAWN));
    cJSON_AddNumberToObject(report, "solid_triangles", level_triangles_with(made, PART_SOLID));
    cJSON_AddNumberToObject(report, "camera_triangles",
                            level_triangles_with(made, PART_BLOCKS_CAMERA));
    cJSON_AddNumberToObject(report, "collision_triangles",
                            level_triangles_in_role(made, PART_SOLID));
    add_contents_json(report, made);
    add_tables_json(report, made);
    add_fit_json(report, result);
    cJSON_AddNumberToObject(report, "reachable_area", round(reachable_m2 * 10) / 10);
    cJSON *warnings = cJSON_AddArrayToObject(report, "warnings");
    for (uint32_t i = 0; i < result->warnings.count; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(result->warnings.items[i].message));
    json_print_line(stdout, report);
}

static void print_places(const level *made)
{
    printf("Spawns     %u\n", made->spawn_count);
    for (uint32_t i = 0; i < made->spawn_count && i < SPAWNS_SHOWN; i++) {
        v3 feet = made->spawns[i].feet;
        printf("           (%.2f, %.2f, %.2f)\n", feet.x, feet.y, feet.z);
    }
    printf("Bowls      %u%s\n", made->bowl_count,
           made->bowl_count > 0 ? "" : ", so the room brings its own table");
    for (uint32_t i = 0; i < made->bowl_count; i++) {
        const bowl_site *bowl = &made->bowls[i];
        printf("           (%.2f, %.2f, %.2f), %.2f m across and %.2f m deep\n", bowl->origin.x,
               bowl->origin.y, bowl->origin.z, 2 * bowl->radius_m, bowl->depth_m);
    }
    if (made->has_table_spot)
        printf("Table      (%.2f, %.2f, %.2f)\n", made->table_spot.x, made->table_spot.y,
               made->table_spot.z);
    if (made->table_spot_count > 0) {
        v3 first = made->table_spots[0].position;
        printf("Spots      %u for tables; the best is a %s at (%.2f, %.2f, %.2f)\n",
               made->table_spot_count,
               (const char *[]){"table", "small table",
                                "bowl on the furniture"}[made->table_spots[0].kind],
               first.x, first.y, first.z);
    }
}

static void print_fit(const import_result *result)
{
    const fit_report *fit = &result->report;
    if (result->fit_chosen)
        printf("Fit        %s\n", describe_fit(fit).message);
    else if (fit->candidate_count > 0)
        printf("Suggested  --scale %g --up %s: %s\n", fit->candidates[0].scale,
               up_axis_name(fit->candidates[0].up), fit->reason);
    for (uint32_t i = 1; i < fit->candidate_count && !result->estimate_confident; i++)
        printf("           or perhaps --scale %g --up %s\n", fit->candidates[i].scale,
               up_axis_name(fit->candidates[i].up));
}

static void print_for_people(const import_result *result, double reachable_m2)
{
    const survey *measured = &result->measured;
    const level *made = &result->level;
    d3 low = measured->min, high = measured->max, size = d3_sub(high, low);
    printf("Size       %.4g m wide, %.4g m tall and %.4g m deep\n", size.x, size.y, size.z);
    printf("Bounds     (%.6g, %.6g, %.6g) to (%.6g, %.6g, %.6g)\n", low.x, low.y, low.z, high.x,
           high.y, high.z);
    printf("Area       %.7g square metres\n", measured->area);
    printf("Triangles  %u: %u drawn, %u solid, %u dropped\n", measured->triangles,
           level_triangles_with(made, PART_DRAWN), level_triangles_with(made, PART_SOLID),
           measured->dropped);
    printf("Collision  %u triangles, %u hot spots\n", level_triangles_in_role(made, PART_SOLID),
           made->hot_spot_count);
    double bytes = 0, pixels = 0;
    for (uint32_t i = 0; i < made->texture_count; i++) {
        level_image_info image = describe(&made->textures[i]);
        bytes += (double)made->textures[i].size;
        pixels += (double)image.width * image.height;
    }
    printf("Materials  %u\nLights     %u\n", made->material_count, made->light_count);
    printf("Textures   %u: %.1f MB, %.1f megapixels\n", made->texture_count, bytes / 1e6,
           pixels / 1e6);
    print_places(made);
    printf("Reachable  %.1f square metres, from the first spawn\n", reachable_m2);
    print_fit(result);
    for (uint32_t i = 0; i < result->warnings.count; i++)
        printf("Warning    %s\n", result->warnings.items[i].message);
}

static bool write_plan(const char *path, const import_result *result, const reach *walkable,
                       error_info *error)
{
    if (!result->can_be_baked)
        return error_set(error, "%s: a model that cannot be baked has no plan", path);
    byte_buffer png = {0};
    plan_draw_png(&result->level, walkable, &png);
    bool ok = file_write(path, png.data, png.size, FILE_SHARED, error);
    bytes_free(&png);
    if (ok)
        log_info("%s: " PLAN_LEGEND, path);
    return ok;
}

static int show(const import_result *result, bool json, const char *plan)
{
    reach walkable = result->can_be_baked ? reach_find(&result->level) : (reach){0};
    (json ? print_json : print_for_people)(result, reach_area_m2(&walkable, &result->level));
    error_info error;
    bool ok = !plan || write_plan(plan, result, &walkable, &error);
    reach_destroy(&walkable);
    return ok ? EXIT_DONE : error_report(&error);
}

int inspect_command(int argc, char **argv)
{
    progress_bar bar = progress_start("Reading");
    import_options options = {.measure_only = true, .progress = {show_progress, &bar}};
    fit_flags flags = {0};
    bool json = false;
    const char *plan = NULL;
    const command_line line = {
        .program = "moonroom-import inspect",
        .arguments = "FILE",
        .summary = "Says what a model or a baked level holds, and what may be wrong with it.",
        .examples = "moonroom-import inspect temple.glb\n"
                    "moonroom-import inspect download.zip --scale auto --plan plan.png",
        .options = (const option[]){MODEL_OPTIONS(options, flags),
                                    {"--plan", "FILE.png",
                                     "draw the reachable floor, spawns, tables and hot spots",
                                     .text = &plan},
                                    {"--json", NULL, "print one JSON object", .flag = &json},
                                    {0}},
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    error_info error;
    if (!fit_flags_apply(&flags, &options.fit, &error))
        return options_usage_error(line.program, "%s", error.message);

    if (plan && !text_ends_with_nocase(plan, ".png"))
        return options_usage_error(line.program, "--plan takes a name that ends in .png");
    import_result result;
    bool ok = import_model(parsed.arguments[0], &options, &result, &error);
    progress_finish(&bar);
    if (!ok)
        return error_report(&error);
    int status = show(&result, json, plan);
    level_free(&result.level);
    return status;
}
