// Bakes a world between two calls into another Rust archive. The exit status says whether all three worked.
#include <stdio.h>

#include "landforge.h"

uint32_t neighbour_answer(void);

int main(void) {
    LfContext *context = NULL;
    LfRecipe *recipe = NULL;
    LfBake *bake = NULL;
    LfWorld *world = NULL;
    const bool worked = neighbour_answer() == 42 && lf_context_create(2, 0, &context) == LF_STATUS_OK &&
                        lf_recipe_create(NULL, &recipe) == LF_STATUS_OK &&
                        lf_recipe_set(recipe, "size", "64") == LF_STATUS_OK &&
                        lf_bake_start(context, recipe, &bake) == LF_STATUS_OK &&
                        lf_bake_wait(bake, &world) == LF_STATUS_OK && neighbour_answer() == 42;
    if (!worked) {
        fprintf(stderr, "failed; Landforge's last error: %s\n", lf_last_error());
    }
    lf_world_destroy(world);
    lf_bake_destroy(bake);
    lf_recipe_destroy(recipe);
    lf_context_destroy(context);
    return worked ? 0 : 1;
}
