#include "server/import/import.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/collision/collision_mesh.h"
#include "server/import/collision/hot_spots.h"
#include "server/import/fbx/fbx.h"
#include "server/import/fit/backdrop.h"
#include "server/import/fit/estimate.h"
#include "server/import/fit/fitting.h"
#include "server/import/gltf/gltf.h"
#include "server/import/obj/obj.h"
#include "server/import/rebake.h"
#include "server/import/spawn/placement.h"

/* A lone box or less has no floor in any way that its author meant. */
enum { BOX_TRIANGLES = 12 };

typedef struct {
    import_options options;
    builder out;
    import_result *result;
    bool was_baked;
    bool keeps_places; /* it is a baked level, and is not being changed */
} import_job;

static bool read_baked(import_job *job, const byte_buffer *file, error_info *error)
{
    builder *out = &job->out;
    level_fit *fit = &job->options.fit;
    if (!level_read(file->data, file->size, out->target, error))
        return false;
    job->was_baked = true;
    job->keeps_places = level_fit_changes_nothing(fit);
    fit->automatic = false; /* it was fitted when it was baked */
    if (!job->keeps_places || fit->exact_collision)
        collision_mesh_remove(out->target);
    if (!job->keeps_places)
        rebake_reopen(out, fit);
    rebake_survey(out->target, out->measured);
    out->stated.format_is_metres_y_up = true;
    return true;
}

static bool read_format(import_job *job, byte_buffer *file, bundle *files, error_info *error)
{
    builder *out = &job->out;
    model_format format = bundle_model_format(files);
    if (format == FORMAT_LEVEL)
        return read_baked(job, file, error);
    if (!(format == FORMAT_GLTF  ? gltf_read
          : format == FORMAT_FBX ? fbx_read
                                 : obj_read)(file, files, out, error))
        return false;
    bytes_free(file);
    builder_finish(out);
    return true;
}

static bool read_model(import_job *job, error_info *error)
{
    bundle *files = bundle_open(job->out.path, job->options.files, job->out.warnings, error);
    if (!files)
        return false;
    const bundle_file *model = bundle_model(files);
    byte_buffer file = {0};
    bool ok = bundle_read(files, model, BUNDLE_BYTES_MAX, &file, error);
    progress_tell(job->options.progress, PERCENT_READ);
    ok = ok && read_format(job, &file, files, error) &&
         (job->out.measured->triangles > 0 || error_set(error, "the model has no triangles"));
    if (!ok && bundle_is_archive(files))
        error_format_prefix(error, "%s", model->path);
    bytes_free(&file);
    bundle_close(files);
    return ok;
}

static bool can_be_hosted_unchanged(import_job *job)
{
    level *target = job->out.target;
    const level_fit *fit = &job->options.fit;
    error_info ignored;
    if (!fitting_is_within_reach(&job->out, fit, &ignored))
        return false;
    const fit_report *report = &job->result->report;
    fit_candidate best = report->candidates[0];
    if (fit->up > UP_Y || fit->has_origin || (best.scale == 1 && best.up == UP_Y) ||
        target->triangle_count <= BOX_TRIANGLES)
        return true; /* fitting would overrule the host, or would not help */
    placement_apply(target, &job->out.markers, fit, &(warning_list){0});
    return target->spawn_count > 0;
}

/* Settles the scale, the axis and the origin. */
static void choose_fit(import_job *job)
{
    const import_options *options = &job->options;
    import_result *result = job->result;
    builder *out = &job->out;
    if (!job->was_baked)
        backdrop_find(out->target);
    out->extent = level_extent(out->target);
    level_fit fit = options->fit;
    if (fit.automatic || !options->no_floor) {
        estimate_fit(out->target, out->anchor, &out->stated, fit.up, &result->report);
        bool may_be_fitted = fit.scale == 0 && !options->measure_only && !job->was_baked;
        result->fit_chosen = fit.automatic || (may_be_fitted && !can_be_hosted_unchanged(job));
    }
    if (result->fit_chosen)
        fit = fitting_complete(out, fit, &result->report);
    job->options.fit = fit;

    fit.automatic = false;
    fit.scale = fit.scale > 0 ? fit.scale : 1;
    fit.up = MAX(fit.up, UP_Y);
    fit.has_origin = true;
    result->report.applied = fit;
    if (result->report.candidate_count > 0 && (!job->keeps_places || options->measure_only))
        fitting_explain(&result->report, result->fit_chosen, out->warnings);
    result->estimate_confident = result->report.confident;
    result->report.confident |= !result->fit_chosen;
}

static bool move_into_world(import_job *job, error_info *error)
{
    builder *out = &job->out;
    const level_fit *fit = &job->options.fit;
    if (out->target->triangle_count == 0) {
        fitting_apply(out, fit);
        return error_set(error,
                         "every triangle was dropped, for having no area or a noimport mark");
    }
    choose_fit(job);
    if (job->keeps_places)
        return true;
    bool within_reach = fitting_is_within_reach(out, fit, error);
    bool trims =
        !within_reach && (job->result->fit_chosen || fit->has_origin) && fitting_can_trim(out, fit);
    fitting_apply(out, fit);
    if (!within_reach && !trims)
        return false;
    if (trims)
        warning_add(out->warnings, "its edges are cut back to %.0f m from the origin",
                    LEVEL_REACH_M);
    fitting_trim(out->target);
    if (!job->was_baked)
        markers_measure_bowls(&out->markers, out->target, out->warnings);
    lights_apply(&out->lights, out->target, out->warnings);
    return true;
}

/* A baked level that is not being changed keeps its triangles, and so its hash.
 * Returns whether the level has to be searched for hot spots. */
static bool bound_collision_cost(import_job *job)
{
    level *target = job->out.target;
    const import_options *options = &job->options;
    return options->fit.exact_collision ||
           (job->keeps_places ? options->measure_only
                              : collision_mesh_add(target, options->no_floor));
}

static void prepare_for_players(import_job *job, bool may_be_slow)
{
    builder *out = &job->out;
    if (!job->keeps_places)
        placement_apply(out->target, &out->markers, &job->options.fit, out->warnings);
    if (may_be_slow)
        hot_spots_find(out->target);
    hot_spots_warn(out->target, out->warnings);
    if (out->target->spawn_count == 0)
        warning_add(out->warnings, "there is no floor with room to stand on, so the level has no "
                                   "spawn and cannot be hosted");
    if (out->target->bowl_count > 1)
        warning_add(out->warnings,
                    "there are %u bowls, and a room of one table ignores all but the first",
                    out->target->bowl_count);
    if (out->markers.plain_bowl[0] && out->target->bowl_count == 0)
        warning_add(out->warnings,
                    "\"%s\" is scenery; to throw the dice into it, end its name with _dicebowl",
                    out->markers.plain_bowl);
}

static bool run_job(import_job *job, error_info *error)
{
    const import_options *options = &job->options;
    if (!read_model(job, error))
        return false;
    progress_tell(options->progress, PERCENT_BUILT);
    if (!move_into_world(job, error)) {
        warning_add(job->out.warnings, "%s", error->message);
        return options->measure_only;
    }
    progress_tell(options->progress, PERCENT_FITTED);
    bool may_be_slow = bound_collision_cost(job);
    progress_tell(options->progress, PERCENT_SIMPLIFIED);
    if (!options->no_floor)
        prepare_for_players(job, may_be_slow);
    progress_tell(options->progress, PERCENT_PLACED);
    job->result->can_be_baked = true;
    return true;
}

static void report_warnings(import_result *result)
{
    fit_report *report = &result->report;
    report->warning_count = result->warnings.count;
    for (uint32_t i = 0; i < MIN(report->warning_count, COUNT_OF(report->warnings)); i++)
        text_copy(report->warnings[i], sizeof report->warnings[i],
                  result->warnings.items[i].message);
}

bool import_model(const char *path, const import_options *options, import_result *result,
                  error_info *error)
{
    *result = (import_result){0};
    import_job job = {*options, .result = result};
    job.out = (builder){.path = path,
                        .warnings = &result->warnings,
                        .looks = {&result->level, &result->warnings},
                        .target = &result->level,
                        .measured = &result->measured,
                        .progress = options->progress};
    bool ok = run_job(&job, error);
    builder_destroy(&job.out);
    report_warnings(result);
    if (ok)
        return true;
    level_free(&result->level);
    return error_prefix(error, "%s", path);
}
