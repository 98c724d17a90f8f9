/* A ban, a mute or a lock holds at once. Its file is written on another thread, so that a slow disk
 * delays only the administrator's answer. */
#include "server/room/room_internal.h"

#include "common/platform/file.h"

bool decisions_load(room *r, const room_config *config, error_info *error)
{
    char bans[PATH_BYTES], mutes[PATH_BYTES], lock[PATH_BYTES];
    const char *folder = config->data_dir;
    r->decisions.synchronous = config->synchronous || !folder;
    if (!folder)
        return true;
    if (!path_join(bans, folder, "bans.txt") || !path_join(mutes, folder, "mutes.txt") ||
        !path_join(lock, folder, "locked.txt"))
        return error_set(error, "%s: the path is too long", folder);
    if (!door_lock_load(&r->door, lock, config->resumed, error))
        return false;
    if (r->door.locked)
        log_warning("the room is still locked: to admit new players, run moonroom-ctl unlock");
    return sanctions_load(&r->bans, bans, error) && sanctions_load(&r->mutes, mutes, error);
}

static void save_copy(void *context)
{
    decision_queue *queue = context;
    queue->saved = queue->of_door ? door_lock_save(&queue->door, &queue->problem)
                                  : sanctions_save(&queue->list, &queue->problem);
    sanctions_free(&queue->list);
}

static void start_saving(room *r)
{
    decision_queue *queue = &r->decisions;
    const sanctions *list = queue->items[0].list;
    queue->of_door = !list;
    if (list)
        queue->list = sanctions_copy(list);
    else
        queue->door = r->door;
    background_job_start(&queue->saving, save_copy, queue, queue->synchronous);
}

void decisions_keep(room *r, const decision *made)
{
    r->decisions.items[r->decisions.count++] = *made;
    if (r->decisions.count == 1)
        start_saving(r);
}

static void finish_saving(room *r)
{
    decision_queue *queue = &r->decisions;
    decision done = queue->items[0];
    memmove(queue->items, queue->items + 1, --queue->count * sizeof done);

    error_info words;
    error_format(&words, "%s%s", done.words.message,
                 queue->saved ? "" : ", but only until a restart: that could not be saved");
    if (!queue->saved)
        log_warning("%s", queue->problem.message);
    if (done.asker)
        news_answer(r, done.asker, done.request, queue->saved, words.message);
    if (queue->count > 0)
        start_saving(r);
}

void decisions_step(room *r)
{
    while (background_job_collect(&r->decisions.saving))
        finish_saving(r);
}

void decisions_finish(room *r)
{
    while (r->decisions.count > 0) {
        background_job_wait(&r->decisions.saving);
        finish_saving(r);
    }
}
