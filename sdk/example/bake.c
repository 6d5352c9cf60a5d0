// Bakes an island into a folder: bake SEED FOLDER
#include <inttypes.h>
#include <stdio.h>

#include "landforge.h"

int main(int argc, char **argv) {
    LfContext *context = NULL;
    LfRecipe *recipe = NULL;
    LfBake *bake = NULL;
    LfWorld *world = NULL;
    LfWorldInfo info = {.struct_size = sizeof info};

    // LF_STATUS_OK is 0, so the chain stops at the first failure.
    const bool failed =
        lf_check_version(LF_API_VERSION) || lf_context_create(0, 0, &context) || lf_recipe_create("island", &recipe) ||
        lf_recipe_set(recipe, "size", "127") || lf_recipe_set(recipe, "seed", argc > 1 ? argv[1] : "1") ||
        lf_bake_start(context, recipe, &bake) || lf_bake_wait(bake, &world) || lf_world_info(world, &info) ||
        lf_world_write_folder(world, context, argc > 2 ? argv[2] : "out", NULL);
    if (failed) {
        fprintf(stderr, "%s\n", lf_last_error());
    } else {
        printf("%016" PRIx64 ": from %.0f to %.0f m\n", info.hash, info.min_m, info.max_m);
    }

    lf_world_destroy(world);
    lf_bake_destroy(bake);
    lf_recipe_destroy(recipe);
    lf_context_destroy(context);
    return failed;
}
