// Flies across a streamed world in real time, with one worker, and digs on the way.
//
//   flight [FLIGHT_KM [WORLD_KM [FOLDER]]]
//
// With a folder it also draws frames into it. The flight pauses for each, so take the figures from a run without.
// It uses POSIX for its clock and for the memory that it took.
#define _POSIX_C_SOURCE 200809L  // NOLINT(bugprone-reserved-identifier)
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "flight_frame.h"
#include "landforge.h"

enum { MAX_CHUNKS = 512, FRAME_COUNT = 4 };
static const double SPEED_M_S = 100;
static const double ALTITUDE_M = 30;
// East and south.
static const double COURSE[2] = {0.8, 0.6};
static const double FRAME_S = 1.0 / 60;
static const double DIG_EVERY_M = 1000;
static const double DIG_AHEAD_M = 200;

// What a game would keep for each chunk that is listed: here only its id, in place of its meshes.
typedef struct {
    LfChunk chunks[MAX_CHUNKS];
    size_t count;
    size_t meshes_made;
} Scene;

static void must(LfStatus status) {
    if (status != LF_STATUS_OK) {
        fprintf(stderr, "%s\n", lf_last_error());
        exit(1);
    }
}

static double now_s(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void sleep_until(double end_s) {
    const struct timespec rest = {0, (long)(1e9 * fmax(end_s - now_s(), 0))};
    nanosleep(&rest, NULL);
}

static bool is_in_scene(const Scene *scene, const LfChunk *chunk) {
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->chunks[i].id == chunk->id && (chunk->flags & ~scene->chunks[i].flags) == 0) {
            return true;
        }
    }
    return false;
}

// Makes the meshes of the chunks that are new. It gives how many are still to come.
static size_t update(const LfStream *stream, const LfViewer *viewer, Scene *scene) {
    LfChunk chunks[MAX_CHUNKS];
    LfStreamState state = {.struct_size = sizeof state};
    must(lf_stream_update(stream, viewer, 1, chunks, MAX_CHUNKS, &state));
    for (size_t i = 0; i < state.chunk_count; i++) {
        if (!is_in_scene(scene, &chunks[i])) {
            LfWorld *window = NULL;
            LfMesh *mesh = NULL;
            must(lf_stream_window(stream, &chunks[i], &window));
            must(lf_world_chunk_mesh(window, &chunks[i], chunks[i].flags & LF_CHUNK_DRAWN ? LF_MESH_SKIRT : 0, &mesh));
            lf_mesh_destroy(mesh);
            lf_world_destroy(window);
            scene->meshes_made++;
        }
    }
    for (scene->count = 0; scene->count < state.chunk_count; scene->count++) {
        scene->chunks[scene->count] = chunks[scene->count];
    }
    return state.pending_count;
}

// It waits if that ground is not there yet.
static double height_m(const LfStream *stream, LfPoint at) {
    LfChunk chunk;
    LfWorld *window = NULL;
    LfWorldInfo info = {.struct_size = sizeof info};
    must(lf_stream_wait_at(stream, &at, &chunk, &window));
    must(lf_world_info(window, &info));
    const LfPoint in_window = {at.x_m - info.origin_m[0], at.y_m - info.origin_m[1]};
    double height = 0;
    must(lf_world_sample_heights(window, &in_window, &height, 1));
    lf_world_destroy(window);
    return height;
}

static bool has_finest_drawn_at(const Scene *scene, LfPoint at) {
    for (const LfChunk *chunk = scene->chunks; chunk < scene->chunks + scene->count; chunk++) {
        if (chunk->level == 0 && (chunk->flags & LF_CHUNK_DRAWN) && chunk->north_west.x_m <= at.x_m &&
            at.x_m <= chunk->south_east.x_m && chunk->north_west.y_m <= at.y_m && at.y_m <= chunk->south_east.y_m) {
            return true;
        }
    }
    return false;
}

static void dig(const LfStream *stream, LfPoint at) {
    char edits[160];
    snprintf(edits, sizeof edits, "[{kind = 'lower', points_m = [[%.0f, %.0f]], radius_m = 12, height_m = 4}]", at.x_m,
             at.y_m);
    must(lf_stream_add_edits(stream, edits));
}

static void draw_and_destroy(Frame *frame, LfMesh *mesh, const LfWorldInfo *window) {
    LfMeshView view = {.struct_size = sizeof view};
    must(lf_mesh_view(mesh, &view));
    draw_mesh(frame, &view, window->origin_m);
    lf_mesh_destroy(mesh);
}

static void draw_chunk(Frame *frame, const LfStream *stream, const LfChunk *chunk) {
    LfWorld *window = NULL;
    LfMesh *mesh = NULL;
    LfWorldInfo info = {.struct_size = sizeof info};
    must(lf_stream_window(stream, chunk, &window));
    must(lf_world_info(window, &info));
    must(lf_world_chunk_mesh(window, chunk, LF_MESH_SKIRT, &mesh));
    draw_and_destroy(frame, mesh, &info);
    must(lf_world_chunk_water_mesh(window, chunk, &mesh));
    draw_and_destroy(frame, mesh, &info);
    lf_world_destroy(window);
}

// Just the chunks that the last update listed.
static void draw(const LfStream *stream, const Scene *scene, LfPoint at, const char *folder, int number) {
    static Frame frame;
    frame.eye_m[0] = at.x_m;
    frame.eye_m[1] = at.y_m;
    frame.eye_m[2] = height_m(stream, at) + ALTITUDE_M;
    memcpy(frame.ahead, COURSE, sizeof COURSE);
    clear_frame(&frame);
    for (const LfChunk *chunk = scene->chunks; chunk < scene->chunks + scene->count; chunk++) {
        if (chunk->flags & LF_CHUNK_DRAWN) {
            draw_chunk(&frame, stream, chunk);
        }
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/flight_%d.ppm", folder, number);
    if (!save_frame(&frame, path)) {
        perror(path);
        exit(1);
    }
}

static LfStream *start(const char *world_km) {
    LfRecipe *recipe = NULL;
    LfStream *stream = NULL;
    must(lf_recipe_create("alpine", &recipe));
    must(lf_recipe_set(recipe, "extent_km", world_km));
    must(lf_recipe_set(recipe, "cell_m", "1"));
    must(lf_recipe_set(recipe, "size", "127"));
    must(lf_stream_start(recipe, 1, MAX_CHUNKS, &stream));
    lf_recipe_destroy(recipe);
    return stream;
}

// On a course to the south-east, from the world's western half.
static LfPoint on_course(double world_m, double flown_m) {
    return (LfPoint){0.25 * world_m + COURSE[0] * flown_m, 0.4 * world_m + COURSE[1] * flown_m};
}

int main(int argc, char **argv) {
    const double flight_m = 1e3 * (argc > 1 ? strtod(argv[1], NULL) : 20);
    const char *world_km = argc > 2 ? argv[2] : "100";
    const double world_m = 1e3 * strtod(world_km, NULL);
    const char *folder = argc > 3 ? argv[3] : NULL;
    const double loading_s = now_s();
    LfStream *stream = start(world_km);
    static Scene scene;
    LfViewer viewer = {on_course(world_m, 0), {COURSE[0] * SPEED_M_S, COURSE[1] * SPEED_M_S}, ALTITUDE_M, 150, 30};
    while (update(stream, &viewer, &scene) > 0) {
        sleep_until(now_s() + FRAME_S);
    }
    printf("The ground was complete after %.1f s, with %zu chunks.\n", now_s() - loading_s, scene.count);

    double start_s = now_s();
    double longest_wait_s = 0;
    long frames = 0;
    long fine_frames = 0;
    int pits = 0;
    int drawn = 0;
    double flown_m = 0;
    while (flown_m < flight_m) {
        const double frame_s = now_s();
        viewer.at = on_course(world_m, flown_m);
        update(stream, &viewer, &scene);
        if (flown_m >= pits * DIG_EVERY_M) {
            dig(stream, on_course(world_m, flown_m + DIG_AHEAD_M));
            pits++;
        }
        const double asked_s = now_s();
        height_m(stream, viewer.at);
        longest_wait_s = fmax(longest_wait_s, now_s() - asked_s);
        frames++;
        fine_frames += has_finest_drawn_at(&scene, viewer.at);
        // Each frame is drawn when a pit lies ahead.
        if (folder && flown_m >= drawn * flight_m / FRAME_COUNT + DIG_AHEAD_M / 2) {
            const double drawing_s = now_s();
            draw(stream, &scene, viewer.at, folder, ++drawn);
            start_s += now_s() - drawing_s;
        }
        sleep_until(frame_s + FRAME_S);
        flown_m = SPEED_M_S * (now_s() - start_s);
    }
    lf_stream_destroy(stream);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("Flew %.1f km, dug %d pits and made %zu meshes.\n", flight_m / 1e3, pits, scene.meshes_made);
    printf("The longest wait for ground was %.0f ms.\n", 1e3 * longest_wait_s);
    printf("The finest level was drawn underneath in %ld of %ld frames.\n", fine_frames, frames);
    printf("The most memory was %ld MB.\n", usage.ru_maxrss / 1024);  // Linux counts kilobytes
}
