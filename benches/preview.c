// Times 253 x 253 bakes of a preset through the C API, each with a new seed, and prints the seconds of each.
#include <stdio.h>

#include "clock.h"
#include "landforge.h"

enum { BAKES = 9 };

int main(int count, char **arguments) {
    LfContext *context = NULL;
    LfRecipe *recipe = NULL;
    bool failed = lf_context_create(0, 0, &context) || lf_recipe_create(count > 1 ? arguments[1] : NULL, &recipe) ||
                  lf_recipe_set(recipe, "size", "253");
    for (int i = 1; i <= BAKES && !failed; i++) {
        const char seed[] = {(char)('0' + i), '\0'};
        LfBake *bake = NULL;
        LfWorld *world = NULL;
        const double start_s = now_s();
        failed =
            lf_recipe_set(recipe, "seed", seed) || lf_bake_start(context, recipe, &bake) || lf_bake_wait(bake, &world);
        printf("%f\n", now_s() - start_s);
        lf_world_destroy(world);
        lf_bake_destroy(bake);
    }
    if (failed) {
        fprintf(stderr, "%s\n", lf_last_error());
    }
    lf_recipe_destroy(recipe);
    lf_context_destroy(context);
    return failed;
}
