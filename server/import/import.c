#include "server/import/import.h"

#include "server/import/advice.h"
#include "server/import/collision/collision_mesh.h"
#include "server/import/collision/hot_spots.h"
#include "server/import/fbx/fbx.h"
#include "server/import/gltf/gltf.h"
#include "server/import/obj/obj.h"
#include "server/import/rebake.h"
#include "server/import/spawn/placement.h"

typedef struct {
    import_options options;
    builder out;
    bool keeps_places; /* it is a baked level, and is not being changed */
} import_job;

static bool read_baked(import_job *job, const byte_buffer *file, error_info *error)
{
    builder *out = &job->out;
    if (!level_read(file->data, file->size, out->target, error))
        return false;
    job->keeps_places = job->options.fit.scale == 1 && job->options.fit.up != UP_Z;
    if (!job->keeps_places || job->options.fit.exact_collision)
        collision_mesh_remove(out->target);
    if (!job->keeps_places)
        rebake_transform(out->target, &out->model_to_world, &out->markers, out->warnings);
    rebake_survey(out->target, out->measured);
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
    markers_measure_bowls(&out->markers, out->target, out->warnings);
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

static bool can_be_baked(const import_job *job, error_info *error)
{
    if (job->out.target->triangle_count == 0)
        return error_set(error,
                         "every triangle was dropped, for having no area or a noimport mark");
    return advise_on_reach(level_extent(job->out.target), job->options.fit.scale, error);
}

/* A baked level that is not being changed keeps its triangles, and so its hash. */
static void bound_collision_cost(import_job *job)
{
    level *target = job->out.target;
    const import_options *options = &job->options;
    bool may_be_slow =
        options->fit.exact_collision ||
        (job->keeps_places ? options->measure_only : collision_mesh_add(target, options->no_floor));
    if (may_be_slow && !options->no_floor)
        hot_spots_find(target);
    hot_spots_warn(target, job->out.warnings);
}

static void prepare_for_players(import_job *job)
{
    builder *out = &job->out;
    if (!job->keeps_places)
        placement_apply(out->target, &out->markers, out->warnings);
    if (out->target->spawn_count == 0)
        warning_add(out->warnings, "there is no floor with room to stand on, so the level has no "
                                   "spawn and cannot be hosted");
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
    if (!options->no_floor)
        advise_on_shape(job->out.measured, options->fit.scale, options->fit.up == UP_Z,
                        job->out.warnings);
    if (!can_be_baked(job, error)) {
        warning_add(job->out.warnings, "%s", error->message);
        return options->measure_only;
    }
    bound_collision_cost(job);
    if (!options->no_floor)
        prepare_for_players(job);
    progress_tell(options->progress, PERCENT_PLACED);
    return true;
}

bool import_model(const char *path, const import_options *options, import_result *result,
                  error_info *error)
{
    *result = (import_result){0};
    import_job job = {*options};
    job.options.fit.scale = options->fit.scale > 0 ? options->fit.scale : 1;
    job.out = (builder){.path = path,
                        .warnings = &result->warnings,
                        .looks = {&result->level, &result->warnings},
                        .target = &result->level,
                        .measured = &result->measured,
                        .progress = options->progress,
                        .model_to_world =
                            affine_scaled(options->fit.up == UP_Z ? &AFFINE_Z_UP : &AFFINE_IDENTITY,
                                          job.options.fit.scale)};
    bool ok = run_job(&job, error);
    builder_destroy(&job.out);
    if (ok)
        return true;
    level_free(&result->level);
    return error_prefix(error, "%s", path);
}
